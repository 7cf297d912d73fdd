"""What a word's spelling says about token and sentence boundaries, as bit flags."""

import re
from functools import lru_cache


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
_NUMBER_ABBREVIATIONS = word_set("no No NO nos Nos NOS ca p Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec")
_DOTTED = re.compile(r"(?:[A-Za-z]\.){2,}")
_LIST_LABEL = re.compile(r"\d{1,3}(?:\.\d{1,2})*[a-z]?|[ivx]{1,4}|[IVX]{2,4}|[a-h]")
_PREPOSITIONS = word_set(
    "about after against among as at before between by during for from in into of on over than through to "
    "under upon with within without"
)
_LINKS = _PREPOSITIONS | word_set(
    "a an the and or and/or but nor that which whose is are was were be its their his her said"
)
_FUNCTION_WORDS = _LINKS | word_set(
    "this these those it they we he she you there here all any both each no not some such most many other "
    "one two three four five our if when where what how why while although because since however thus "
    "therefore then also furthermore moreover see"
)
_LABEL_NOUNS = word_set(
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


def _listed(word: str, abbreviations: frozenset[str]) -> bool:
    if word in abbreviations or word[0].lower() + word[1:] in abbreviations:
        return True
    return len(word) > 3 and word.isupper() and not abbreviations.isdisjoint((word.lower(), word.title()))


def is_abbreviation(word: str) -> bool:
    """Whether the full stop that ends this word always belongs to it."""
    if word == "Al.":  # the symbol, not "et al."
        return False
    return (
        _listed(word, _INNER_ABBREVIATIONS)
        or _listed(word, _FINAL_ABBREVIATIONS)
        or bool(_DOTTED.fullmatch(word))
    )


@lru_cache(maxsize=1 << 18)
def word_traits(word: str) -> int:
    if word in _MARKS or not word:
        return _MARKS.get(word, 0)
    lower, first = word.lower(), word[0]
    traits = HYPHENATED * ("-" in word)
    if first.isupper():
        traits |= CAPITALISED | BEFORE_NAME | (LETTER if len(word) == 1 else ALL_CAPITALS * word.isupper())
    elif first.islower():
        traits |= LOWER_CASE
    elif first.isdigit():
        traits |= NUMBER
    if lower in _FUNCTION_WORDS:
        traits |= FUNCTION_WORD | STARTER * first.isupper() | LINK * (lower in _LINKS and word != "A")
        traits |= BEFORE_NAME * (lower in _PREPOSITIONS)
    elif len(word) <= 4 and word.isalpha():
        traits |= SHORT
    if word[-1] == "." and is_abbreviation(word):
        traits |= LINK if _listed(word, _INNER_ABBREVIATIONS) else FINAL_ABBREVIATION
    if len(word) <= 8:
        traits |= LIST_LABEL * bool(_LIST_LABEL.fullmatch(word)) | LABEL_NOUN * (lower in _LABEL_NOUNS)
        traits |= NUMBER_ABBREVIATION * (word in _NUMBER_ABBREVIATIONS)
    return traits
