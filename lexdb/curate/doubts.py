"""How likely each term is to be on the wrong side of its class's boundary, given the decisions so far."""

import json
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexdb.annotate.arrays import flags
from lexdb.annotate.tokens import Ints
from lexdb.bootstrap.ensemble import CORE_SIZE
from lexdb.curate.lineage import learner_of
from lexdb.curate.lookup import use_own_patterns
from lexdb.runs import RunHandle

Floats = NDArray[np.float64]

_EVEN_FIT, _STEEPNESS = 0.5, 3
_SHIFTS = np.linspace(-4, 4, 161)  # of the log odds
ENOUGH_DECISIONS = 10  # of each kind: a list of one kind says nothing of where a class ends
_MOST_OF_EACH = 2000  # more would slow each answer, and tell no more


def belief(fit: Floats, even_fit: Floats) -> Floats:
    """The chance that a term belongs to a class. It is a half at the even fit."""
    odds = (fit / even_fit) ** _STEEPNESS
    return odds / (1 + odds)


@dataclass(frozen=True)
class Boundary:
    """The fits of the terms that the user has judged for a class."""

    accepted: list[float]
    rejected: list[float]

    @property
    def even_fit(self) -> float:
        """The likeliest, under a standard normal prior on the shift in log odds."""
        trials = _EVEN_FIT * np.exp(-_SHIFTS / _STEEPNESS)
        expected = belief(np.array(self.accepted + self.rejected), trials[:, np.newaxis]).sum(axis=1)
        return float(trials[np.abs(len(self.accepted) - expected - _SHIFTS).argmin()])


def measure_boundaries(run: RunHandle) -> dict[str, Boundary]:
    """Per class. This also makes the temporary tables `members` and `fits`."""
    use_own_patterns(run)
    rows = run.store.execute("curate/fits", run=run.name, settings=json.dumps(learner_of(run).settings))
    boundaries = {}
    for name, accepted, rejected in rows.fetchall():
        step = 1 + max(len(accepted), len(rejected)) // _MOST_OF_EACH
        is_telling = min(len(accepted), len(rejected)) >= ENOUGH_DECISIONS
        boundaries[name] = Boundary(accepted[::step], rejected[::step]) if is_telling else Boundary([], [])
    return boundaries


@dataclass(frozen=True)
class Doubts:
    terms: pa.Table  # class, term, status, uses, key, fit and stake
    boundaries: dict[str, Boundary]

    @classmethod
    def of(cls, run: RunHandle, class_name: str | None) -> Self:
        chosen = None if class_name is None else run.class_named(class_name)
        boundaries = measure_boundaries(run)
        return cls(run.store.query("curate/askable", class_name=chosen, core_size=CORE_SIZE), boundaries)

    def chances(self, leeway: float = 1) -> Floats:
        """Per term: that it is learned and wrong, or outside and right. `leeway` scales the even fits."""
        class_id = np.asarray(pc.index_in(self.terms["class"], pa.array(self.boundaries, pa.string())))
        even_fits = np.array([boundary.even_fit for boundary in self.boundaries.values()])
        beliefs = belief(self.terms["fit"].to_numpy(), leeway * even_fits[class_id])
        return np.where(flags(pc.equal(self.terms["status"], "learned")), 1 - beliefs, beliefs)

    def order(self, leeway: float = 1) -> Ints:
        """The rows, by what an answer is expected to put right."""
        return np.argsort(-self.chances(leeway) * self.terms["stake"].to_numpy(), kind="stable")
