"""What a word's spelling says about token and sentence boundaries, as bit flags."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.arrays import flags, is_among, matches
from lexdb.annotate.tokens import Ints


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


CAPITALISED = 1 << 0
LOWER_CASE = 1 << 1  # starts with a small letter
STARTER = 1 << 2  # a capitalised function word, which all but proves that a sentence starts
LINK = 1 << 3  # something must follow it
FUNCTION_WORD = 1 << 4
TERMINAL = 1 << 5
FULL_STOP = 1 << 6
CLOSER = 1 << 7
CONTINUATION = 1 << 8  # no sentence starts with it
LETTER = 1 << 9  # one capital
NUMBER = 1 << 10  # starts with a digit
LIST_LABEL = 1 << 11
FINAL_ABBREVIATION = 1 << 12  # its stop may end the sentence too
NUMBER_ABBREVIATION = 1 << 13  # an abbreviation only before a number
SHORT = 1 << 14  # could be an abbreviation that is not listed
OPEN_ROUND = 1 << 15
CLOSE_ROUND = 1 << 16
BULLET = 1 << 17
BEFORE_NAME = 1 << 18  # an initial may follow
LABEL_NOUN = 1 << 19  # a letter after it is a label, not an initial
ALL_CAPITALS = 1 << 20  # two or more, so that its first capital says nothing
HYPHENATED = 1 << 21

# Matched as written, capitalised or, from three letters up, in capitals: "MS." and "CF." end sentences.
_INNER_ABBREVIATIONS = word_set(
    "e.g. i.e. eg. ie. cf. vs. viz. approx. incl. fig. figs. eq. eqs. ref. refs. vol. pp. "
    "Dr. Mr. MR. DR. Mrs. Ms. Prof. St. Mt. Gen. Col. Lt. Sgt. Capt. Maj. Gov. Sen. Rev. Pat. Ser. Appl."
)
_FINAL_ABBREVIATIONS = word_set("etc. al. sp. spp. subsp. var. resp. wt. Inc. Ltd. Corp. Jr. Ph.D.")
ABBREVIATIONS = _INNER_ABBREVIATIONS | _FINAL_ABBREVIATIONS
_NUMBER_ABBREVIATIONS = word_set("no No NO nos Nos NOS ca p Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec")
_DOTTED = re.compile(r"(?:[A-Za-z]\.){2,}")
_LIST_LABEL = r"^(?:\d{1,3}(?:\.\d{1,2}){0,2}[a-z]?|[ivx]{1,4}|[IVX]{2,4}|[a-h])$"
_PREPOSITIONS = word_set(
    "about after against among as at before between by during for from in into of on over than through to "
    "under upon with within without"
)
_LINKS = _PREPOSITIONS | word_set(
    "a an the and or and/or but nor that which whose is are was were be its their his her said"
)
FUNCTION_WORDS = _LINKS | word_set(
    "this these those it they we he she you there here all any both each no not some such most many other "
    "one two three four five our if when where what how why while although because since however thus "
    "therefore then also furthermore moreover see"
)
LABEL_NOUNS = word_set(
    "annex appendix class example fig. figure formula grade group method part phase scheme section stage "
    "step table type"
)
_MARKS = {
    ".": TERMINAL | FULL_STOP | CONTINUATION,
    ",": LINK | CONTINUATION,
    "(": LINK | OPEN_ROUND | BEFORE_NAME,
    ")": CLOSER | CLOSE_ROUND | CONTINUATION,
    **dict.fromkeys("!?。", TERMINAL | CONTINUATION),
    **dict.fromkeys(";:", CONTINUATION),
    **dict.fromkeys("]}”»", CLOSER | CONTINUATION),
    **dict.fromkeys("\"'’", CLOSER),
    **dict.fromkeys("-*•·▪◦#", BULLET),
}
_LISTED = FUNCTION_WORDS | LABEL_NOUNS | set(_MARKS) | set(map(str.lower, _NUMBER_ABBREVIATIONS))


def _listed(word: str, abbreviations: frozenset[str]) -> bool:
    if word in abbreviations or word[0].lower() + word[1:] in abbreviations:
        return True
    return len(word) > 3 and word.isupper() and not abbreviations.isdisjoint((word.lower(), word.title()))


def is_abbreviation(word: str) -> bool:
    """Whether the full stop that ends this word always belongs to it."""
    if word == "Al.":  # the symbol, not "et al."
        return False
    return _listed(word, ABBREVIATIONS) or bool(_DOTTED.fullmatch(word))


def word_traits(words: pa.StringArray) -> Ints:
    """Per word: its flags."""
    first, lower = pc.utf8_slice_codeunits(words, 0, 1), pc.utf8_lower(words)
    length = pc.utf8_length(words).to_numpy()
    is_capitalised = flags(pc.utf8_is_upper(first))
    is_function_word = is_among(lower, FUNCTION_WORDS)
    held = {
        CAPITALISED | BEFORE_NAME: is_capitalised,
        LETTER: is_capitalised & (length == 1),
        ALL_CAPITALS: is_capitalised & (length > 1) & flags(pc.utf8_is_upper(words)),
        LOWER_CASE: flags(pc.utf8_is_lower(first)),
        NUMBER: flags(pc.utf8_is_digit(first)),
        HYPHENATED: (length > 1) & flags(pc.match_substring(words, "-")),
        FUNCTION_WORD: is_function_word,
        SHORT: ~is_function_word & (length <= 4) & flags(pc.utf8_is_alpha(words)),
        LIST_LABEL: matches(words, _LIST_LABEL),
    }
    traits = np.zeros(len(words), np.int32)
    for trait, has_it in held.items():
        traits |= has_it * np.int32(trait)
    listed = np.flatnonzero(is_among(lower, _LISTED) | flags(pc.ends_with(words, ".")))
    traits[listed] |= np.fromiter(map(_listed_traits, words.take(listed).to_pylist()), np.int32)
    return traits


def _listed_traits(word: str) -> int:
    """What the word lists add to a word's spelling."""
    if word in _MARKS:
        return _MARKS[word]
    lower = word.lower()
    traits = LABEL_NOUN * (lower in LABEL_NOUNS) | NUMBER_ABBREVIATION * (word in _NUMBER_ABBREVIATIONS)
    if lower in FUNCTION_WORDS:
        traits |= STARTER * word[0].isupper() | LINK * (lower in _LINKS and word != "A")
        traits |= BEFORE_NAME * (lower in _PREPOSITIONS)
    if word[-1] == "." and is_abbreviation(word):
        traits |= LINK if _listed(word, _INNER_ABBREVIATIONS) else FINAL_ABBREVIATION
    return traits
