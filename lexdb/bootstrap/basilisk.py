"""Basilisk (Thelen and Riloff 2002), with the three kinds of pattern of Ziering et al. 2013."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import pyarrow as pa

from lexdb.bootstrap.method import LEAST_QUOTA, ClassState, Method, Ranking, best_patterns
from lexdb.bootstrap.pattern_sets import find_general_patterns, find_syntactic_patterns, pattern_set
from lexdb.errors import UsageError
from lexdb.runs import RunHandle
from lexdb.store import Store

FIRST_POOL = 20
# The paper's thresholds for terms and patterns, and for their pairs, by tokens in the corpus.
_THRESHOLDS = [(1_000_000_000, 10, 3), (100_000_000, 5, 2), (0, 3, 1)]


@dataclass(frozen=True)
class Basilisk(Method):
    default_iterations: ClassVar[int] = 200

    def start(self, run: RunHandle) -> None:
        run.store.execute("basilisk/start")

    def update(self, store: Store, classes: list[ClassState]) -> None:
        store.execute("basilisk/add_gains")

    def rank(self, store: Store, classes: list[ClassState], quotas: list[int]) -> Ranking:
        pools = [best_patterns(store, state, _pool_size(state)) for state in classes]
        return Ranking(
            terms=store.query("basilisk/best_terms", pool=pa.concat_tables(pools), quotas=quotas),
            best_patterns=pools,
            can_widen=frozenset(
                state.class_id for state in classes if len(pools[state.class_id]) == _pool_size(state)
            ),
        )


def _pool_size(state: ClassState) -> int:
    """The paper's 20 + i. With growth, an iteration counts for as many as its terms would have taken."""
    return FIRST_POOL + max(len(state.history), state.last_place // LEAST_QUOTA + state.empty_steps)


@dataclass(frozen=True)
class BasiliskC(Basilisk):
    """Coordinations, of so many conjuncts. A greatest length of 0 sets no limit."""

    name: ClassVar[str] = "basilisk-c"
    min_length: int = 2
    max_length: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.max_length and self.max_length < max(self.min_length, 2):
            raise UsageError("max_length must be at least 2 and at least min_length, or 0 for no limit.")

    def choose_patterns(self, store: Store) -> None:
        store.execute("patterns/use_coordinations", least=self.min_length, greatest=self.max_length)


@dataclass(frozen=True)
class BasiliskG(Basilisk):
    """General contexts. The thresholds are the paper's θ1 and θ2; 0 scales them with the corpus."""

    name: ClassVar[str] = "basilisk-g"
    min_frequency: int = 0
    min_pair_frequency: int = 0

    def set_name(self, store: Store) -> str:
        uses, pair_uses = self._thresholds(store)
        return f"{self.name} {uses} {pair_uses}"

    def choose_patterns(self, store: Store) -> None:
        uses, pair_uses = self._thresholds(store)
        find = partial(find_general_patterns, store, least_uses=uses, least_pair_uses=pair_uses)
        store.execute("patterns/use_set", set_id=pattern_set(store, self.set_name(store), find))

    def _thresholds(self, store: Store) -> tuple[int, int]:
        tokens = store.value("select coalesce(sum(token_count), 0) from stored_documents")
        _, uses, pair_uses = next(row for row in _THRESHOLDS if tokens >= row[0])
        return self.min_frequency or uses, self.min_pair_frequency or pair_uses


@dataclass(frozen=True)
class BasiliskLS(Basilisk):
    """Lexico-syntactic patterns, for multiword terms or for head nouns as in the first Basilisk."""

    name: ClassVar[str] = "basilisk-ls"
    head_nouns: bool = False
    min_frequency: int = 1
    min_pair_frequency: int = 1

    def check(self, store: Store) -> None:
        if not store.value("select bool_or(is_parsed) from stored_documents"):
            raise UsageError(
                "basilisk-ls needs dependency parses, and this corpus has none. "
                "Ingest it into a new database: lexdb ingest NEW_DB PATH --annotator stanza --parse"
            )

    def set_name(self, store: Store) -> str:
        terms = "heads" if self.head_nouns else "phrases"
        return f"{self.name} {terms} {self.min_frequency} {self.min_pair_frequency}"

    def choose_patterns(self, store: Store) -> None:
        find = partial(
            find_syntactic_patterns,
            store,
            head_nouns=self.head_nouns,
            least_uses=self.min_frequency,
            least_pair_uses=self.min_pair_frequency,
        )
        store.execute("patterns/use_set", set_id=pattern_set(store, self.set_name(store), find))
