"""The default method: several kinds of evidence must agree on a term. See docs/ensemble.md."""

import math
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import ClassVar

import pyarrow as pa

from lexdb.bootstrap.evidence import find_evidence
from lexdb.bootstrap.method import ClassState, Method, Ranking, Stop, best_patterns
from lexdb.bootstrap.pattern_sets import pattern_set
from lexdb.errors import UsageError
from lexdb.runs import RunHandle
from lexdb.store import Store

KINDS = ("coordination", "context", "compound", "spelling", "ending", "abbreviation")
CORE_SIZE = 100  # learned terms that stand for a class beside its seeds
_COMMON_CLASS = 0.03  # a share of the corpus's terms
_NARROW_CLASS = 20  # seeds with more evidence name one part of a broad class, as metals do of chemicals


@dataclass(frozen=True)
class Ensemble(Method):
    """A weight for each kind of evidence, and where a class stops."""

    name: ClassVar[str] = "ensemble"

    growth: float = 0.25
    coordination: float = 1.0
    context: float = 3.0
    compound: float = 1.5
    spelling: float = 1.0
    ending: float = 0.7
    abbreviation: float = 1.0
    specificity: float = 1.0  # how much it counts against a term that it is used as generic words are
    strictness: float = 1.0  # scales the score under which a class stops

    def __post_init__(self) -> None:
        super().__post_init__()
        if not any(self._weights):
            raise UsageError(f"At least one kind of evidence needs a weight above 0: {', '.join(KINDS)}.")

    @property
    def _weights(self) -> list[float]:
        return [getattr(self, kind) for kind in KINDS]

    def choose_patterns(self, store: Store) -> None:
        set_id = pattern_set(store, self.set_name(store), partial(find_evidence, store))
        store.execute("ensemble/use_patterns", set_id=set_id, kinds=list(KINDS), weights=self._weights)

    def start(self, run: RunHandle) -> None:
        run.store.execute("ensemble/formulas")
        run.store.execute("ensemble/start", run=run.name, specificity=self.specificity)
        run.store.execute("ensemble/core", run=run.name, core_size=CORE_SIZE)

    def update(self, store: Store, classes: list[ClassState]) -> None:
        store.execute("ensemble/close")
        for state in classes:
            store.execute("ensemble/add_gains", class_id=state.class_id)

    def rank(self, store: Store, classes: list[ClassState], quotas: list[int]) -> Ranking:
        store.execute("ensemble/start_scores")
        seed_evidence = {state.class_id: self._score(store, state) for state in classes}
        best = [
            store.query("ensemble/best_terms", class_id=state.class_id, quota=quota)
            for state, quota in zip(classes, quotas, strict=True)
        ]
        patterns = [best_patterns(store, state) for state in classes]
        return Ranking(pa.concat_tables(best), patterns, seed_evidence=seed_evidence)

    def _score(self, store: Store, state: ClassState) -> float:
        """Add the class's candidates to `scores`, and return its seeds' evidence on the same scale."""
        (means,) = store.execute("ensemble/means", class_id=state.class_id).fetchall()
        scale = {"class_id": state.class_id, "means": list(means), "weights": self._weights}
        store.execute("ensemble/score", specificity=self.specificity, **scale)
        return float(store.execute("ensemble/seed_evidence", **scale).fetchall()[0][0])

    def coherence(self, run: RunHandle, classes: list[ClassState], terms: pa.Table) -> dict[int, float]:
        if any(state.history and state.history[-1].first_place <= CORE_SIZE for state in classes):
            run.store.execute("ensemble/core", run=run.name, core_size=CORE_SIZE)
        return dict(run.store.execute("ensemble/coherence", arriving=terms).fetchall())

    def stop(self, state: ClassState, corpus_terms: int) -> Stop | None:
        """A class ends in the first iteration whose terms score too low."""
        core_scores: list[float] = []
        tightness = 0.0
        for step in state.history:
            # The peak, since the seeds fit a drifting lexicon less and less.
            tightness = max(tightness, step.seed_evidence or 0)
            if not step.scores:
                continue
            core_scores += step.scores[: CORE_SIZE - len(core_scores)]
            if step.last_place <= state.kept:
                continue
            bar = self._bar(tightness, fmean(core_scores), step.last_place / corpus_terms)
            # A small class can end abruptly, in an iteration that is good on average.
            if fmean(step.scores) < bar or step.scores[-1] < bar / 2:
                last_place = step.first_place - 1 + sum(score >= bar for score in step.scores)
                return Stop(
                    last_place, f"stopped by itself: the next terms scored under its bar of {bar:.2f}"
                )
        return None

    def _bar(self, tightness: float, core_score: float, share_of_terms: float) -> float:
        """The least mean score that an iteration needs. A tight or rare class takes more evidence."""
        unit = sum(self._weights) / sum(Ensemble()._weights)
        rarity = max(math.log(_COMMON_CLASS / share_of_terms), 0)
        bar = (2.1 + 1.25 * rarity) * unit + 0.2 * tightness + 0.6 * max(tightness - _NARROW_CLASS * unit, 0)
        return self.strictness * max(min(bar, 0.6 * core_score), 0)
