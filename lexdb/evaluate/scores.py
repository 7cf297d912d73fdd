"""Span scores as in GATE's Annotation Diff."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexdb.annotate.tokens import Ints

Extent = tuple[int, int]
COUNTS = ("gold", "tagged", "exact", "partial")
MEASURES = ("precision", "recall", "f1")
PARTIAL_CREDIT = {"strict": 0.0, "lenient": 1.0, "average": 0.5}


@dataclass(frozen=True)
class Pairing:
    counts: tuple[int, int, int, int]  # as in COUNTS
    missed: list[Extent]
    false: list[Extent]


def pair_spans(gold: Sequence[Extent], tagged: Sequence[Extent]) -> Pairing:
    """Pair one document's spans of one class one to one: equal ones, then as many overlaps as can be.

    Tagged spans never overlap each other, though gold ones may. A repeated gold span counts once.
    """
    distinct = set(gold)
    exact = distinct.intersection(tagged)
    waiting = sorted(distinct - exact, reverse=True)
    reachable: list[Extent] = []
    missed, false = [], []
    for start, end in sorted(set(tagged) - exact):
        while waiting and waiting[-1][0] < end:
            reachable.append(waiting.pop())
        # The gold span that ends first is of least use to later tagged spans.
        reachable.sort(key=lambda extent: extent[1], reverse=True)
        while reachable and reachable[-1][1] <= start:
            missed.append(reachable.pop())
        if reachable:
            reachable.pop()
        else:
            false.append((start, end))
    missed += reachable + waiting
    partial = len(distinct) - len(exact) - len(missed)
    return Pairing((len(distinct), len(tagged), len(exact), partial), sorted(missed), false)


def measures(counts: Ints | NDArray[np.float64], credit: str = "average") -> NDArray[np.float64]:
    """Precision, recall and F1 from COUNTS, both along the last axis. Nothing over nothing is 0."""
    gold, tagged, exact, partial = np.moveaxis(counts, -1, 0)
    earned = exact + PARTIAL_CREDIT[credit] * partial
    totals = np.stack([tagged, gold, (gold + tagged) / 2], axis=-1)
    return np.asarray(earned[..., None] / np.where(totals > 0, totals, 1))
