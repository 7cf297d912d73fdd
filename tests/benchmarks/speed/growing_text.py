"""Endless text from a finite sample, with a vocabulary that grows by Heaps' law.

The sample comes first, as it is. In each further copy, so many of its uncommon words get a new spelling that
the number of words stays on the sample's own curve. Each other word takes its spelling from a random earlier
copy, so phrases and coordinations are new more often than words are. Endings and capitals stay.
"""

from itertools import count
from math import log

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

COMMON_WORDS = 300  # keep their spelling, and with it the grammar
_FAVOUR = 0.5  # for frequent words, which stand in more phrases: terms then grow as in real text
_CHUNK = r"(?s)^(?P<front>[(\[]?)(?P<initial>[A-Za-z])(?P<rest>[a-z]{3,})(?P<back>.*)$"
_SYLLABLES = [vowel + consonant for consonant in "zvkxj" for vowel in "aeiou"]
_TEXTS_AT_ONCE = 500


def growing_texts(sample):
    yield from sample
    split = pc.split_pattern(pa.array(sample, pa.large_string()), " ")
    encoded = split.flatten().dictionary_encode()
    chunks, chunk = encoded.dictionary.cast(pa.string()), encoded.indices.to_numpy()
    parts = pc.extract_regex(chunks, _CHUNK)
    front, initial, rest, back = parts.flatten()
    words = pc.ascii_lower(_joined(initial, rest)).fill_null("").dictionary_encode()
    word = words.indices.to_numpy()  # per distinct chunk
    uses = np.bincount(word[chunk])
    power = log(len(uses) / np.count_nonzero(np.bincount(word[chunk[: len(chunk) // 10]]))) / log(10)
    chances = uses**_FAVOUR
    chances[np.argsort(-uses, kind="stable")[:COMMON_WORDS]] = 0
    offsets, bounds = split.offsets.to_numpy(), range(0, len(sample), _TEXTS_AT_ONCE)
    for spelling in _spellings(chances, power):
        infixes = pa.array([_infix(copy) for copy in range(spelling.max() + 1)]).take(spelling[word])
        respelled = pc.coalesce(_joined(front, initial, infixes, rest, back), chunks)
        for first in bounds:
            own = offsets[first : first + _TEXTS_AT_ONCE + 1]
            texts = pa.ListArray.from_arrays(own - own[0], respelled.take(chunk[own[0] : own[-1]]))
            yield from pc.binary_join(texts, " ").to_pylist()


def _spellings(chances, power):
    """For each further copy, per word: the copy that first spelled it as this one does."""
    random, words = np.random.default_rng(0), len(chances)
    earlier = [np.zeros(words, np.int32)]
    for copy in count(1):
        spelling = np.stack(earlier)[random.integers(copy, size=words), np.arange(words)]
        new = min(round(words * ((copy + 1) ** power - copy**power)), np.count_nonzero(chances))
        spelling[random.choice(words, new, replace=False, p=chances / chances.sum())] = copy
        earlier.append(spelling)
        yield spelling


def _infix(copy):
    if copy == 0:
        return ""
    higher, digit = divmod(copy - 1, len(_SYLLABLES))
    return _infix(higher) + _SYLLABLES[digit]


def _joined(*strings):
    return pc.binary_join_element_wise(*strings, "")
