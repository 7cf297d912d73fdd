"""A lexicon's keys as a trie of words, in sorted arrays, so that all tokens walk it at once."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.tokens import Flags, Ints

ABSENT = -1


class Trie:
    """An edge is `node * width + word`, and its place in its level is the node that it leads to."""

    def __init__(self, keys: pa.StringArray) -> None:
        """Of equal keys, the first stands."""
        split = pc.split_pattern(keys, " ")
        encoded = split.flatten().dictionary_encode()
        words = encoded.dictionary.to_numpy(zero_copy_only=False)
        self._word_ids = dict(zip(words, range(1, len(words) + 1), strict=True))  # 0 is any other word
        self._width = len(words) + 1
        self._levels: list[tuple[Ints, Ints, Ints]] = []  # edges that go on; edges that end a term; its row
        word, offsets = encoded.indices.to_numpy() + 1, split.offsets.to_numpy()
        row, node = np.arange(len(keys)), np.zeros(len(keys), np.int64)
        while len(row):
            position = offsets[row] + len(self._levels)
            edge = node * self._width + word[position]
            is_last = position + 1 == offsets[row + 1]
            endings, first = np.unique(edge[is_last], return_index=True)
            branches, node = np.unique(edge[~is_last], return_inverse=True)
            self._levels.append((branches, endings, row[is_last][first]))
            row = row[~is_last]

    def word_ids(self, keys: Sequence[str]) -> Ints:
        return np.fromiter(map(self._word_ids.get, keys, repeat(0)), np.int64, len(keys))

    def search(self, inner: Ints, last: Ints, form: Ints, opens_sentence: Flags) -> Ints:
        """Every match within a sentence, as three rows: first token, last token and the key's index.

        `inner` and `last` are each form's word ids inside a term and at its end.
        """
        found = [np.zeros((3, 0), np.int64)]
        # A term can only go on to a word of the lexicon, which spares most of the searching.
        goes_on = np.append((~opens_sentence & (inner + last > 0)[form])[1:], False)
        token = np.arange(len(form))
        offset: Ints = np.zeros(0, np.int64)
        for depth, (branches, endings, rows) in enumerate(self._levels):
            if depth == 0:  # once per form, not per token
                ending, node = _places(endings, last)[form], _places(branches, inner)[form]
            else:
                ending = _places(endings, offset + last[form[token]])
                node = _places(branches, offset + inner[form[token]])
            hit = np.flatnonzero(ending != ABSENT)
            found.append(np.stack([token[hit] - depth, token[hit], rows[ending[hit]]]))
            alive = np.flatnonzero((node != ABSENT) & goes_on[token])
            if len(alive) == 0:
                break
            alive = alive[np.argsort(node[alive])]  # binary search is quicker in order
            token, offset = token[alive] + 1, node[alive] * self._width
        return np.concatenate(found, axis=1)


def _places(level: Ints, edges: Ints) -> Ints:
    if len(level) == 0:
        return np.full(len(edges), ABSENT)
    place = np.searchsorted(level, edges)
    return np.where(level.take(place, mode="clip") == edges, place, ABSENT)
