"""Tokens as a string of one-letter symbols, over which the grammar is written.

N  singular noun      S  plural noun       K  "type", "stage"   X  "example"     x  lone letter
J  adjective          B  past participle   G  -ing participle   H  "-induced"    '  possessive ending
D  determiner         Q  quantifier        O  "other"           T  "thereof"     E  "etc."
I  other preposition  F  "of"              P  "to"              L  "like"        Z  "so"
V  past verb          v  other verb        A  auxiliary         R  adverb        r  doubtful adverb
Y  "includes"         C  "including"       W  "with"            w  "without"
1  small number       2  Roman numeral     #  other number      U  unit          &  and, or, and/or
, ; ( ) . / -  themselves                  _  anything else     newline  sentence break
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexdb.annotate.arrays import is_among, matches, ranges
from lexdb.annotate.chunks import HYPHENS, split_chunk
from lexdb.annotate.tokens import Flags, Ints, Tokens
from lexdb.annotate.traits import FUNCTION_WORDS, LABEL_NOUNS

Codes = NDArray[np.uint8]

PREPOSITION, VERB = "IWw", "VvY"  # without "of" and "to"; without auxiliaries
_BY_WORD = {
    "&": "and or and/or &",
    ",": ",",
    ";": ";",
    ".": ".",
    "/": "/",
    "-": " ".join(HYPHENS),
    "(": "( [",
    ")": ") ]",
    "O": "other others another similar",
    "T": "thereof",
    "E": "etc etc.",
    "F": "of",
    "P": "to",
    "L": "like",
    "Z": "so",
    "X": "example instance",
    "D": "such said",
    "Q": "many much several various certain few fewer more most less least same own respective numerous "
    "particular",
    "A": "is are was were be been being has have had having may can could should would",
    "U": "% wt wt. ppm ppb rpm",
    "W": "with",
    "w": "without",
    "C": "including comprising containing using",
    "_": "e.g i.e eg ie vs et following wherein",
}
_BY_TAG = {
    "N": "NN NNP FW", "S": "NNS NNPS", "J": "JJ JJR JJS", "R": "RB", "B": "VBN", "G": "VBG", "'": "POS",
    "D": "DT PDT PRP$", "I": "IN TO", "#": "CD", "V": "VBD", "v": "VB VBP VBZ",
}  # fmt: skip
_SURE_ADVERB = (
    r"(?i)^.{0,5}$|(?:ly|wards?|wise|ever|fore|over|more|times|less|ways|ther|where|head|like|long)$"
    r"|^(?:t?here|where|perhaps|instead|already|indeed|almost|enough|somewhat|second|meanwhile|overall)"
)
_UNIT = (
    r"^(?:[kdcmµμunp](?:g|l|L|m|mol)|[mµμunp]M|mol|min|hrs?|sec|IU|k?Da|[kM]?Hz|[kM]Pa|mmHg|[kM]b|bp|°[CF]?)"
    r"(?:-?[123²³])?$"
)
_NO_NAME = (
    r"^\PL*$|^al$|^\p{Ll}+[-‐‑–]$|^(?:https?:|www\.)"  # "age- and sex-matched"
    r"|^(?:\p{Ll}.*|\pL{3,}|N[oO])\.$"  # "p.o.", "Fig."
)


def _looked_up(strings: pa.StringArray, table: dict[str, str], otherwise: Codes | np.uint8) -> Codes:
    listed = {string: ord(symbol) for symbol, strings in table.items() for string in strings.split()}
    place = pc.index_in(strings, pa.array(listed.keys(), pa.string())).fill_null(-1).to_numpy()
    return np.where(place < 0, otherwise, np.array([*listed.values()], np.uint8)[place])


def _symbols_of_forms(words: pa.StringArray, tags: pa.StringArray) -> Codes:
    """By tag, then by spelling, then by word: each overrules those before it."""
    codes = _looked_up(tags, _BY_TAG, np.uint8(ord("_")))
    lower = pc.utf8_lower(words)

    def respell(symbols: str, pattern: str, symbol: str) -> None:
        places = np.flatnonzero(is_any(codes, symbols))
        codes[places[matches(words.take(places), pattern)]] = ord(symbol)

    respell("R", "(?i)^[a-z]{6,}$", "r")
    respell("r", _SURE_ADVERB, "R")
    respell("#", r"^\d\d?$", "1")
    respell("#", "^[IVX]{2,4}$", "2")
    respell("NSJBGVvR_", rf"^[{HYPHENS}]\pL{{3,}}$", "H")
    respell("Vv", "^(?:includ|compris)e[sd]?$", "Y")
    respell("NSJ_", _UNIT, "U")
    respell("NSJ", _NO_NAME, "_")
    respell("NS", r"^\p{Lu}\.$", "J")  # an initial
    respell("NS", "^[b-zML]$", "x")
    codes[is_any(codes, "NSJ") & is_among(words, FUNCTION_WORDS)] = ord("_")
    codes[is_any(codes, "N") & is_among(lower, LABEL_NOUNS)] = ord("K")
    return _looked_up(lower, _BY_WORD, codes)


@dataclass(frozen=True)
class Symbols:
    """One symbol per word, with a newline before each sentence and after the last."""

    codes: Codes
    token: Ints  # per symbol: its first token; for a newline, the token after it

    @classmethod
    def of(cls, tokens: Tokens, is_glued: Flags) -> "Symbols":
        """`is_glued` says of each token whether the next follows it with no gap."""
        words, tags = (tokens.forms[name].combine_chunks() for name in ("word", "tag"))
        codes = _symbols_of_forms(words, tags).take(tokens.form)
        absorbed = _rejoin_hyphens(codes, words, tokens.form, is_glued)
        breaks = np.append(np.flatnonzero(tokens.opens_sentence), len(codes))
        token = np.insert(np.arange(len(codes), dtype=np.int32), breaks, breaks)
        codes = np.insert(codes, breaks, ord("\n"))
        absorbed = absorbed + np.searchsorted(breaks, absorbed, side="right")
        return cls(np.delete(codes, absorbed), np.delete(token, absorbed))

    def tokens_of(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """The first and last token of each stretch of symbols."""
        return self.token[starts].astype(np.int64), self.token[ends].astype(np.int64) - 1


def _rejoin_hyphens(codes: Codes, words: pa.StringArray, form: Ints, is_glued: Flags) -> Ints:
    """Read "beta", "-", "carotene" from another tokenizer as the built-in one would have split it.

    A word's first token gets the word's symbol. Returns the other tokens.
    """
    hyphen = np.flatnonzero(codes == ord("-"))
    hyphen = hyphen[is_glued[hyphen - 1] & is_glued[hyphen]]
    marks = ",;().-/"
    hyphen = hyphen[~is_any(codes[hyphen - 1], marks) & ~is_any(codes[hyphen + 1], marks)]
    first = hyphen[np.diff(hyphen, prepend=-3) != 2] - 1
    last = hyphen[np.diff(hyphen, append=len(codes) + 2) != 2] + 1
    modifiers = []
    for start, end in zip(first.tolist(), last.tolist(), strict=True):
        parts = words.take(form[start : end + 1]).to_pylist()
        if split_chunk("".join(parts))[-1] == "".join(parts[-2:]):
            codes[end - 1] = ord("H")
            modifiers.append(end - 1)
            end -= 2
        if end > start:
            codes[start] = ord(_joined_symbol(codes[start : end + 1 : 2].tobytes().decode()))
    return np.setdiff1d(ranges(first + 1, last + 1), np.array(modifiers, np.int64))


def _joined_symbol(parts: str) -> str:
    if parts[-1] in "NSJ":
        return parts[-1]
    if not parts.strip("#1"):
        return "#"
    return "N" if parts[-1] in "KXx" or (parts[0] in "NKx" and parts[-1] not in "BGV") else "J"


def is_any(codes: Codes, symbols: str) -> Flags:
    found: Flags = reduce(np.logical_or, (codes == symbol for symbol in symbols.encode()))
    return found


def find(pattern: re.Pattern[bytes], codes: Codes) -> tuple[Ints, Ints]:
    """The starts and exclusive ends of a pattern's matches."""
    bounds: Iterator[int] = chain.from_iterable(map(re.Match.span, pattern.finditer(codes.tobytes())))
    flat = np.fromiter(bounds, dtype=np.int64)
    return flat[::2], flat[1::2]


def runs(is_inside: Flags) -> tuple[Ints, Ints]:
    """The starts and exclusive ends of the stretches that are true."""
    edges = np.flatnonzero(np.diff(is_inside, prepend=False, append=False))
    return edges[::2], edges[1::2]


def covered(starts: Ints, ends: Ints, length: int) -> Flags:
    """Per position: whether one of the stretches holds it."""
    is_covered = np.zeros(length, np.bool_)
    is_covered[ranges(starts, ends)] = True
    return is_covered
