"""What the decisions say about where each class should end."""

from dataclasses import dataclass

import numpy as np

from lexdb.bootstrap.ensemble import Ensemble
from lexdb.curate.doubts import ENOUGH_DECISIONS, belief, measure_boundaries
from lexdb.runs import RunHandle

_WORTH_KEEPING = 0.4  # a term raises F1 if its chance of being right is above half the F1
_LEAST_CHANGE = 0.25  # of a class's size; within that, F1 hardly moves


@dataclass(frozen=True)
class AdvisedSizes:
    sizes: dict[str, int]  # of every class, for `bootstrap`; empty if the present ones will do
    rewind_to: int | None  # the iteration to go back to first, if a class is to shrink


def advised_sizes(run: RunHandle) -> AdvisedSizes:
    """From half to double each size. A class needs ten acceptances and ten rejections to be judged.

    Only the ensemble's runs get advice: with one kind of pattern, a right but rare term has a poor fit.
    """
    if run.method != Ensemble.name:
        return AdvisedSizes({}, None)
    present = run.sizes()
    sizes = dict(present)
    for name, boundary in measure_boundaries(run).items():
        if boundary.accepted and present[name]:
            size = min(max(_best_size(run, name, boundary.even_fit), present[name] // 2), 2 * present[name])
            if abs(size - present[name]) > _LEAST_CHANGE * present[name]:
                sizes[name] = size
    cuts = [
        run.store.execute("curate/iteration_before", run=run.name, class_name=name, size=size).fetchall()[0][
            0
        ]
        for name, size in sizes.items()
        if size < present[name]
    ]
    return AdvisedSizes({} if sizes == present else sizes, min(cuts, default=None))


def _best_size(run: RunHandle, class_name: str, even_fit: float) -> int:
    """Cut off a tail that does more harm than good, or else make room for all that are likely to belong."""
    fits = run.store.query("curate/learned_fits", class_name=class_name)["fit"].to_numpy()
    cut = int(np.cumsum(belief(fits, np.array(even_fit)) - _WORTH_KEEPING).argmax()) + 1
    if cut < (1 - _LEAST_CHANGE) * len(fits):
        return cut
    [(likely, accepted)] = run.store.execute(
        "curate/outsiders", class_name=class_name, even_fit=even_fit
    ).fetchall()
    # Answers on learned terms alone say nothing of what lies beyond them.
    if accepted < ENOUGH_DECISIONS:
        return len(fits)
    return max(int(likely + np.count_nonzero(fits > even_fit)), len(fits))
