from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.evaluate.comparison import p_values
from lexdb.evaluate.scores import measures, pair_spans


def test_a_worked_case():
    # One equal pair; one tagged span over two gold ones; two tagged in one gold; one stray on each side.
    gold = [(0, 4), (10, 13), (14, 18), (20, 30), (40, 45)]
    pairing = pair_spans(gold, [(0, 4), (10, 18), (20, 23), (25, 30), (45, 50), (60, 61)])
    assert pairing.counts == (5, 6, 1, 2)
    assert (pairing.missed, pairing.false) == ([(14, 18), (40, 45)], [(25, 30), (45, 50), (60, 61)])
    for name, credit in (("strict", 1), ("average", 2), ("lenient", 3)):
        assert measures(np.array(pairing.counts), name) == pytest.approx(
            [credit / 6, credit / 5, 2 * credit / 11]
        )


def test_nothing_tagged_scores_zero():
    assert measures(np.array([3, 0, 0, 0])).tolist() == [0, 0, 0]


def most_overlaps(gold, tagged):
    if not tagged:
        return 0
    (start, end), *rest = tagged
    partners = [span for span in gold if span[0] < end and start < span[1]]
    return max([most_overlaps(gold, rest), *(1 + most_overlaps(gold - {span}, rest) for span in partners)])


@given(
    st.sets(st.tuples(st.integers(0, 12), st.integers(1, 6)).map(lambda s: (s[0], sum(s))), max_size=6),
    st.sets(st.integers(0, 16)).map(sorted),
)
def test_pairs_as_many_as_trying_every_pairing(gold, cuts):
    tagged = set(zip(cuts[::2], cuts[1::2], strict=False))
    partial = most_overlaps(gold - tagged, list(tagged - gold))
    pairing = pair_spans(list(gold), list(tagged))
    assert pairing.counts == (len(gold), len(tagged), len(gold & tagged), partial)
    assert len(pairing.false) == len(tagged - gold) - partial


def test_significance_agrees_with_every_swap_in_exact_fractions():
    first = [(4, 4, 3, 1), (2, 3, 2, 0), (5, 4, 4, 0), (1, 2, 0, 1), (3, 3, 3, 0), (2, 1, 1, 0), (6, 5, 3, 2)]
    second = [
        (4, 2, 1, 1),
        (2, 1, 1, 0),
        (5, 6, 2, 1),
        (1, 1, 1, 0),
        (3, 3, 3, 0),
        (2, 2, 0, 1),
        (6, 3, 2, 0),
    ]

    def scores(rows):
        gold, tagged, exact, partial = map(sum, zip(*rows, strict=True))
        credit = exact + Fraction(partial, 2)
        return np.array([credit / tagged, credit / gold, 2 * credit / (gold + tagged)])

    swaps = product(*([(a, b), (b, a)] for a, b in zip(first, second, strict=True)))
    apart = [abs(np.subtract(*map(scores, zip(*pairs, strict=True)))) for pairs in swaps]
    exact = np.mean([distance >= apart[0] for distance in apart], axis=0)
    assert p_values(np.array(first), np.array(second)) == pytest.approx(exact, abs=0.015)


def test_significance_at_its_limits():
    right, wrong = np.tile([1, 1, 1, 0], (40, 1)), np.tile([1, 1, 0, 0], (40, 1))
    assert p_values(right, right).tolist() == [1, 1, 1]
    assert p_values(right, wrong).tolist() == [1 / 10_001] * 3
