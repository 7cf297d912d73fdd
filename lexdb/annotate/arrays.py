"""Small array steps that the tokenizer and the tagger share."""

import numpy as np

from lexdb.annotate.tokens import Ints


def renumber(codes: Ints, limit: int) -> tuple[Ints, Ints]:
    """The distinct codes in order, and each code's place among them. Linear, where `np.unique` sorts."""
    is_used = np.zeros(limit, np.bool_)
    is_used[codes] = True
    used = np.flatnonzero(is_used)
    place = np.empty(limit, np.int32)
    place[used] = np.arange(len(used))
    return used, place.take(codes)
