"""What a method gives the loop, and what the loop knows of each class."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, Self

import pyarrow as pa

from lexdb.errors import UsageError
from lexdb.runs import RunHandle
from lexdb.store import Store

LEAST_QUOTA = 5  # terms an iteration
RECORDED_PATTERNS = 10  # an iteration
SPARE_LEADERS = 10_000  # patterns kept at hand beyond a pool
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Step(NamedTuple):
    """One iteration of one class."""

    iteration: int
    first_place: int
    scores: list[float]  # of the terms added, the best first
    coherence: float | None
    seed_evidence: float | None

    @property
    def last_place(self) -> int:
        return self.first_place + len(self.scores) - 1


@dataclass
class ClassState:
    name: str
    class_id: int  # follows the names' order
    kept: int  # the last place that the user saw when the loop began
    last_place: int
    history: list[Step] = field(default_factory=list)
    empty_steps: int = 0
    shown: int = 0  # and sees now


class Stop(NamedTuple):
    last_place: int
    reason: str


class Ranking(NamedTuple):
    """An iteration's outcome."""

    terms: pa.Table  # class_id, term_id, score; each class's best first
    best_patterns: list[pa.Table]  # by class id, as `best_patterns` gives them
    can_widen: frozenset[int] = frozenset()  # the classes that may find terms later, if they found none
    seed_evidence: Mapping[int, float] = {}  # by class id: how its seeds would fare as candidates


@dataclass(frozen=True)
class Method(ABC):
    """A bootstrapping method. Its fields are its settings."""

    name: ClassVar[str]
    default_iterations: ClassVar[int | None] = None  # None for a method that stops by itself

    growth: float = 0.0

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = getattr(self, setting.name)
            if not (math.isfinite(value) and value >= 0):
                raise UsageError(f"{setting.name} must be a number of 0 or more, not {value}.")

    @classmethod
    def with_settings(cls, settings: Mapping[str, Any]) -> Self:
        """Values may be text, as typed after --set."""
        kinds: dict[str, Any] = {setting.name: type(setting.default) for setting in fields(cls)}
        values: dict[str, Any] = {}
        for typed_name, value in settings.items():
            name = typed_name.replace("-", "_")
            if name not in kinds:
                raise UsageError(f"{cls.name} has no setting {typed_name!r}. It has: {', '.join(kinds)}.")
            try:
                values[name] = _TRUTH[str(value).lower()] if kinds[name] is bool else kinds[name](str(value))
            except (KeyError, ValueError):
                wanted = {bool: "true or false", int: "a whole number"}.get(kinds[name], "a number")
                raise UsageError(f"{name} must be {wanted}, not {value!r}.") from None
        return cls(**values)

    def quota(self, state: ClassState) -> int:
        return max(LEAST_QUOTA, int(self.growth * state.last_place))

    def check(self, store: Store) -> None:  # noqa: B027
        """Raise if the method cannot work on this corpus, before a run is made."""

    def set_name(self, store: Store) -> str:
        """What the patterns that it builds are stored under."""
        return self.name

    @abstractmethod
    def choose_patterns(self, store: Store) -> None:
        """Make the table `run_patterns`, building any patterns that are missing."""

    @abstractmethod
    def start(self, run: RunHandle) -> None:
        """Define the macro `pattern_weight`, and the table `term_sums` with whatever else scoring reads."""

    @abstractmethod
    def update(self, store: Store, classes: list[ClassState]) -> None:
        """Bring `term_sums` up to date with the `closing` terms and the `touched` patterns."""

    @abstractmethod
    def rank(self, store: Store, classes: list[ClassState], quotas: list[int]) -> Ranking:
        """Each class's best candidates, from the lexicon as it stands."""

    def coherence(self, run: RunHandle, classes: list[ClassState], terms: pa.Table) -> dict[int, float]:
        """Per class id: how well the new terms fit the class's core, if the method measures it."""
        return {}

    def stop(self, state: ClassState, corpus_terms: int) -> Stop | None:
        """Where the class should end, once that is clear, for a method that stops by itself."""
        return None


def best_patterns(store: Store, state: ClassState, count: int = RECORDED_PATTERNS) -> pa.Table:
    """A class's best patterns by RlogF, of those that can still yield a new term: class_id, pattern_id."""
    ((leaders, are_all),) = store.execute("engine/leader_count", class_id=state.class_id).fetchall()
    enough = 2 * count + SPARE_LEADERS
    if (leaders < count and not are_all) or leaders > 4 * enough:
        store.execute("engine/choose_leaders", class_id=state.class_id, count=enough)
    return store.query("engine/best_patterns", class_id=state.class_id, count=count)
