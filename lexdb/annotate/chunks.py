"""The rules that split one chunk, a stretch of text between white space, into words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexdb.annotate.traits import is_abbreviation, word_set

LONGEST_TOKEN = 500  # code points; a longer word is cut into tokens of this size

_MOST_PEELS = 12  # per word, which keeps time linear
_CANNOT = ("cannot", "Cannot", "CANNOT")
_SPACES = "".join(map(chr, [*range(0x21), *range(0x7F, 0xA1), *range(0x2000, 0x200B)]))
_SPACES += "\u1680\u2028\u2029\u202f\u205f\u3000"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"  # blank, except inside a word
BLANKS = _SPACES + _INVISIBLE
HYPHENS = "-‐‑‒–−"

_HYPHEN = f"[{HYPHENS}]"
_RUN = re.compile(f"[^{_SPACES}]+")
_LOCANT = r"(?:\d{1,3}[^\W\d]{0,5}|[^\W\d]\d{0,2}|alpha|beta|gamma|omega|cis|trans)['′’″]{0,3}"
_SEPARATOR = re.compile(
    rf"""
    (?=[^\w()\[\]]|(?i:and/)|http|www) (?:                      # passes over letters quickly
      \b(?i:and/or)\b | \b(?:https?://|www\.)[^<>"()]{{0,{LONGEST_TOKEN - 9}}}[\w/]
    | (?P<inner>
          (?<=\d)[,:/](?=\d)                                    # 1,000  2:1  1/2
        | (?<=\b[A-Za-z])[/&](?=[A-Za-z]\b)                     # w/w  R&D
        | (?:(?<![A-Za-z]{{3}})|(?<=alpha|gamma|trans)|(?<=beta)|(?<=cis))      # N,N'-  (1R,2S)-
          ,(?=(?:{_LOCANT},){{0,8}}{_LOCANT}(?:{_HYPHEN}|[)\]]{_HYPHEN}?\w))
      )
    | \.{{2,20}} | -{{2,20}} | `` | (?<![\dA-Z'])''
    | (?<=[a-z]{{3}})\.(?=[A-Z][a-z])                           # a missing space after a sentence
    | (?<=[A-Za-z]{{3}})\+(?=[A-Za-z]{{3}})                       # two names, and no ion
    | [,;:/"“”„«»‘`—―…=<>≤≥±×%‰|\\!?®™©•*&$£€¥†‡§¶~。，、；]
    )""",
    re.VERBOSE,
)
_MAY_SEPARATE = re.compile(r"[^\w()\[\]-]|--")
_BRACKET = re.compile(r"[()\[\]{}]")
_OPENER_OF = {")": "(", "]": "[", "}": "{"}
# What a final bracket holds when it is an aside and no part of a name: polymer(s), dopamine(DA), cells[12].
_ASIDE = re.compile(
    r"(?<=[A-Za-z]{2})\((?:e?s|ies|E?S)\)$"
    r"|(?<=[a-z]{5})(?:\((?![IVX]+\))[A-Z][\w-]*[A-Z0-9]s?\)|\[\d[\d,–-]*\])$"
    r"|(?<=[a-z]{3}\.)[(\[][\d,–-]+[)\]]$"
)
_CLITIC = re.compile(r"(?<=[\w)])(?:['’](?:s|re|ve|ll|d|m)|n['’]t|(?<=\bcan)not)$", re.IGNORECASE)
MODIFIER_WORDS = (
    "fed|borne|bound|driven|free|like|rich|poor|prone|(?:in)?dependent|(?:in)?sensitive|resistant|tolerant|"
    "deficient|specific|selective|positive|negative|responsive|reactive|refractory|naive"
)
_MODIFIER = re.compile(
    rf"""{_HYPHEN}(?:
        [b-df-hj-np-tv-xz]*[aeiouy][a-z]*(?:(?<!e)ed|ing) | [a-z]{{3,}}(?:ible|able) | {MODIFIER_WORDS}
    )$""",
    re.VERBOSE | re.IGNORECASE,
)
_PREFIXES = word_set(
    "anti bi co counter cross de di half ill inter intra long mis mono multi non out over poly post pre re "
    "self semi short so sub tri un under up down well"
)


def split_chunk(chunk: str) -> tuple[str, ...]:
    """Pieces that add up to the chunk: each a word and the blanks after it. The first may be all blank."""
    if chunk and chunk.isprintable() and " " not in chunk:
        return tuple(_split_run(chunk))
    cuts = [0, *filter(None, _word_starts(chunk)), len(chunk)]
    return tuple(chunk[start:end] for start, end in pairwise(cuts))


def _is_plain(text: str) -> bool:
    return text.isalnum() and len(text) <= LONGEST_TOKEN and text not in _CANNOT


def _word_starts(chunk: str) -> Iterator[int]:
    for run in _RUN.finditer(chunk):
        position = run.start()
        for word in _split_run(run.group()):
            position += len(word)
            if visible := word.lstrip(_INVISIBLE):
                yield position - len(visible)


def _split_run(run: str) -> list[str]:
    words: list[str] = []
    done = 0
    for separator in _SEPARATOR.finditer(run) if _MAY_SEPARATE.search(run) else ():
        if separator.lastgroup != "inner":
            words += _split_brackets(run[done : separator.start()])
            words.append(separator.group())
            done = separator.end()
    return words + _split_brackets(run[done:])


def _partners(text: str) -> dict[int, int | None]:
    """For the position of each bracket, that of its partner."""
    partners: dict[int, int | None] = {}
    unclosed: list[int] = []
    for bracket in _BRACKET.finditer(text):
        position = bracket.start()
        partners[position] = None
        if bracket.group() not in _OPENER_OF:
            unclosed.append(position)
        elif unclosed and text[unclosed[-1]] == _OPENER_OF[bracket.group()]:
            partners[position] = opener = unclosed.pop()
            partners[opener] = position
    return partners


def _split_brackets(text: str) -> list[str]:
    """Split at brackets with no partner. Pairs may be part of a name: iron(III), (S)-nicotine."""
    if _is_plain(text):
        return [text]
    if not text or len(text) > LONGEST_TOKEN:
        return [text[start : start + LONGEST_TOKEN] for start in range(0, len(text), LONGEST_TOKEN)]
    partners = _partners(text)
    words: list[str] = []
    done = 0
    for position, partner in partners.items():
        if partner is None:
            words += *_peel(text, done, position, partners), text[position]
            done = position + 1
    return words + _peel(text, done, len(text), partners)


def _peel(text: str, start: int, end: int, partners: dict[int, int | None]) -> list[str]:
    """Take punctuation, clitics and modifiers off both ends of a slice whose brackets are balanced."""
    before: list[str] = []
    after: list[str] = []
    for _ in range(_MOST_PEELS):
        word = text[start:end]
        if len(word) <= 1 or _is_plain(word):
            break
        if partners.get(start) == end - 1:
            front = back = 1
        else:
            back = _suffix_length(word)
            front = int(not back and _has_prefix(word))
        if not front and not back:
            break
        before.append(word[:front])
        after.append(word[len(word) - back :])
        start, end = start + front, end - back
        if back > 1 and word[-1] in ")]":
            after[-1:] = word[-1], word[1 - back : -1], word[-back]
    return [word for word in (*before, text[start:end], *reversed(after)) if word]


def _has_prefix(word: str) -> bool:
    first = word[0]
    if first in "'’":
        return word[1:].lower() not in ("s", "re", "ve", "ll", "d", "m")
    if first in HYPHENS or first in ".+":
        return not word[1].isdigit() and not _MODIFIER.match(word)
    return first in "#_·¿¡" or first in _INVISIBLE


def _suffix_length(word: str) -> int:
    last = word[-1]
    if last == ".":
        return 0 if is_abbreviation(word) else 1
    if last in "'’":
        is_prime = word[-2].isdigit() and word[0] not in "'’"
        return 0 if is_prime else 1
    if last in HYPHENS:  # "cocaine- and ...", but "Cl-" and "mono-"
        return int(len(word) > 5 and word[-6:-1].isalpha())
    if last == "_" or last in _INVISIBLE:
        return 1
    if last in ")]":
        aside = _ASIDE.search(word)
        return len(aside.group()) if aside else 0
    if clitic := _CLITIC.search(word, max(len(word) - 3, 0)):
        return len(clitic.group())
    modifier = _MODIFIER.search(word)
    if modifier and modifier.start() > 1 and word[: modifier.start()].lower() not in _PREFIXES:
        return len(modifier.group())
    return 0
