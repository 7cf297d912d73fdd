"""Tokens as a string of one-letter symbols, so that the grammar can be regular expressions.

N  singular noun      S  plural noun       J  adjective         R  adverb
B  past participle    G  -ing participle   H  "-induced"        '  possessive ending
D  determiner         Q  quantifier        O  "other"           T  "thereof"
I  preposition        V  main verb         A  auxiliary         E  "etc."
1  small number       #  other number      &  and, or, and/or   , ; ( )  themselves
L  "like"             X  "example"         _  anything else     newline  sentence break
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lexdb.annotate.tokens import Flags, Ints, Tokens

Codes = NDArray[np.uint8]

_BY_WORD = {
    word: symbol
    for symbol, words in {
        "&": "and or and/or &",
        ",": ",",
        ";": ";",
        "(": "( [",
        ")": ") ]",
        "O": "other others another",
        "T": "thereof",
        "E": "etc etc.",
        "L": "like",
        "X": "example instance",
        "D": "such said",
        "Q": "many much several various certain few fewer more most less least same own respective numerous",
        "A": "is are was were be been being has have had having",
        "_": "e.g. i.e. e.g i.e vs. vs et al. al including comprising containing using following % wherein",
    }.items()
    for word in words.split()
}
_BY_TAG = {
    "NN": "N", "NNP": "N", "FW": "N", "NNS": "S", "NNPS": "S", "JJ": "J", "JJR": "J", "JJS": "J", "RB": "R",
    "VBN": "B", "VBG": "G", "POS": "'", "DT": "D", "PDT": "D", "PRP$": "D", "IN": "I", "TO": "I", "CD": "#",
    "VB": "V", "VBD": "V", "VBP": "V", "VBZ": "V",
}  # fmt: skip
_SPLIT_OFF_MODIFIER = re.compile(r"[-‐‑–][^\W\d_]{3,}")
_LETTER = re.compile(r"[^\W\d_]")


@lru_cache(maxsize=1 << 18)
def _symbol(word: str, tag: str) -> str:
    if symbol := _BY_WORD.get(word.lower()):
        return symbol
    if _SPLIT_OFF_MODIFIER.fullmatch(word):
        return "H"
    symbol = _BY_TAG.get(tag, "_")
    if symbol == "#" and len(word) <= 2 and word.isdigit():
        return "1"
    return "_" if symbol in "NSJ" and not _LETTER.search(word) else symbol


@dataclass(frozen=True)
class Symbols:
    """One symbol per token, with a newline before each sentence and after the last."""

    codes: Codes
    token: Ints  # per symbol: its token

    @classmethod
    def of(cls, tokens: Tokens) -> "Symbols":
        by_form = "".join(map(_symbol, tokens.forms["word"].to_pylist(), tokens.forms["tag"].to_pylist()))
        place = np.arange(len(tokens.form)) + np.cumsum(tokens.opens_sentence)
        codes = np.full(place[-1] + 2 if len(place) else 1, ord("\n"), dtype=np.uint8)
        codes[place] = np.frombuffer(by_form.encode(), dtype=np.uint8)[tokens.form]
        return cls(codes, np.cumsum(codes != ord("\n")) - 1)


def is_any(codes: Codes, symbols: str) -> Flags:
    table = np.zeros(256, dtype=np.bool_)
    table[list(symbols.encode())] = True
    return table[codes]


def find(pattern: re.Pattern[bytes], codes: Codes) -> tuple[Ints, Ints]:
    """The starts and exclusive ends of a pattern's matches."""
    bounds: Iterator[int] = chain.from_iterable(map(re.Match.span, pattern.finditer(codes.tobytes())))
    flat = np.fromiter(bounds, dtype=np.int64)
    return flat[::2], flat[1::2]


def covered(starts: Ints, ends: Ints, length: int) -> Flags:
    """Per position: whether one of the stretches, which do not overlap, holds it."""
    steps = np.zeros(length + 1, dtype=np.int8)
    steps[starts] += 1
    steps[ends] -= 1
    return np.cumsum(steps[:-1], dtype=np.int8) > 0
