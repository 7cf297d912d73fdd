"""The one normaliser that seeds, ingestion and tagging share.

A term's key is the keys of its words, joined by spaces, with the last word singular.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.arrays import flags, matches
from lexdb.annotate.singular import PLURAL_ENDINGS, singular
from lexdb.annotate.tokenizer import tokenize
from lexdb.annotate.tokens import Flags, Ints

LONGEST_ACRONYM = 5
_PLURAL_ACRONYM = re.compile(r".*[A-Z].*[A-Z0-9]s")
# The keys of an ASCII word that cannot be plural need no Python: most words are such.
_NEEDS_RULES = rf"[^!-~]|(?i:{'|'.join(PLURAL_ENDINGS)})$"
_SPACE_IN_WORD = "\u00a0"  # as in "poly(vinyl alcohol)"; plain spaces in a key then always part words
_TYPOGRAPHY = str.maketrans("‐‑‒–−’‘′", "-----'''", "\u00ad\u200b\u200c\u200d\u2060\ufeff")


def _keeps_case(word: str) -> bool:
    return len(word) <= LONGEST_ACRONYM and not word[1:].islower() and word[1:] != word[1:].lower()


@lru_cache(maxsize=1 << 18)
def word_keys(word: str) -> tuple[str, str]:
    """A word's key inside a term, and its key as the term's last word."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).translate(_TYPOGRAPHY)
    word = _SPACE_IN_WORD.join(word.split())
    stem = word[:-1] if _PLURAL_ACRONYM.fullmatch(word[-LONGEST_ACRONYM - 1 :]) else word
    inner = word if _keeps_case(word) else word.casefold()
    return inner, stem if _keeps_case(stem) else singular(stem.casefold())


def keys_of_words(words: pa.StringArray) -> tuple[pa.StringArray, pa.StringArray]:
    """`word_keys` of many words."""
    is_acronym = (pc.binary_length(words).to_numpy() <= LONGEST_ACRONYM) & matches(words, "^.+[A-Z]")
    plain = pc.if_else(is_acronym, words, pc.ascii_lower(words))
    needs_rules = matches(words, _NEEDS_RULES)
    keys = list(map(word_keys, words.filter(needs_rules).to_numpy(zero_copy_only=False)))
    inner, last = (pa.array([pair[place] for pair in keys], pa.string()) for place in (0, 1))
    return pc.replace_with_mask(plain, needs_rules, inner), pc.replace_with_mask(plain, needs_rules, last)


def term_keys(terms: Sequence[str]) -> pa.StringArray:
    """The key of each term; empty for a term without words."""
    segmentation = tokenize(terms)
    keys = pa.concat_arrays(keys_of_words(segmentation.words))
    bounds = segmentation.document_bounds
    choice = segmentation.word.astype(np.int64)
    choice[bounds[1:][np.diff(bounds) > 0] - 1] += len(segmentation.words)
    words = pa.ListArray.from_arrays(bounds.astype(np.int32), keys.take(choice))
    return pc.binary_join(words, " ")


def in_capital_sentence(words: pa.StringArray, word: Ints, opens_sentence: Flags) -> Flags:
    """Per token: whether its sentence is all capitals, so that its case says nothing.

    A sentence of short words alone ("NO, CO") may be a list of acronyms, and keeps its case.
    """
    if len(word) == 0:
        return np.zeros(0, dtype=np.bool_)
    has_lower = flags(pc.not_equal(pc.utf8_upper(words), words))
    weight = (matches(words, r"\p{Lu}{2}") + 3 * matches(words, r"\p{Lu}{6}")).astype(np.int8)
    starts = np.flatnonzero(opens_sentence)
    is_worded = np.add.reduceat(weight.take(word), starts, dtype=np.int32) >= 3
    capital = is_worded & ~np.logical_or.reduceat(has_lower.take(word), starts)
    return np.repeat(capital, np.diff(starts, append=len(word)))
