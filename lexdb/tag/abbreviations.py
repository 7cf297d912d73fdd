"""Finds definitions such as "dopamine (DA)", after Schwartz and Hearst (2003)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexdb.annotate.arrays import matches
from lexdb.annotate.tokens import Flags, Ints, Segmentation
from lexdb.extract.keys import word_keys

# Two to ten characters with a capital among them, and no capitalised word such as "Table".
_SHORT_FORM = r"^[\pL\d][\pL\d+()'-]{1,9}$"
_PLAIN_WORD = r"^(\P{Lu}*|\p{Lu}\p{Ll}{4,})$"


@dataclass(frozen=True)
class Definitions:
    """The first definition of each short form in each document, and the tokens that it covers."""

    first: Ints  # per definition: the first token of its long form
    last: Ints
    uses: Ints  # the tokens that are a defined short form, before the definition too
    definition: Ints  # per use


def find_definitions(texts: Sequence[str], tokens: Segmentation, document: Ints) -> Definitions:
    is_short = matches(tokens.words, _SHORT_FORM) & ~matches(tokens.words, _PLAIN_WORD)
    short = np.flatnonzero(is_short[tokens.word])
    words = tokens.words.take(tokens.word[short]).to_pylist()
    uses = [(text, word_keys(word)[1]) for text, word in zip(document[short].tolist(), words, strict=True)]
    sentence_starts = np.flatnonzero(tokens.opens_sentence)
    numbers: dict[tuple[int, str], int] = {}
    long_forms: list[tuple[int, int]] = []
    for index in np.flatnonzero(_is_bracketed(tokens, short)).tolist():
        if uses[index] in numbers:
            continue
        word, bracket = words[index], int(short[index]) - 1
        sentence_start = int(sentence_starts[np.searchsorted(sentence_starts, bracket, side="right") - 1])
        earliest = max(sentence_start, bracket - min(len(word) + 5, 2 * len(word)))
        starts = tokens.start[earliest : bracket + 1]
        offset = long_form_start(word, texts[uses[index][0]][starts[0] : starts[-1]])
        if offset is not None:
            numbers[uses[index]] = len(long_forms)
            first = earliest + int(np.searchsorted(starts, starts[0] + offset, side="right")) - 1
            long_forms.append((first, bracket - 1))
    definition = np.array([numbers.get(use, -1) for use in uses], np.int64)
    firsts, lasts = np.array(long_forms, np.int64).reshape(-1, 2).T
    return Definitions(firsts, lasts, short[definition >= 0], definition[definition >= 0])


def long_form_start(short_form: str, before: str) -> int | None:
    """Where the shortest end of `before` starts that has the short form's letters in order, if one has.

    The first letter must begin a word.
    """
    is_plural = short_form.endswith("s") and short_form[:-1].isupper()
    letters = [letter for letter in short_form[: -1 if is_plural else None].lower() if letter.isalpha()]
    # "İ" is the one letter whose lower case is longer.
    text = before.replace("İ", "i").lower()
    position = len(text)
    for letter in reversed(letters[1:]):
        if (position := text.rfind(letter, 0, position)) < 0:
            return None
    while letters and (position := text.rfind(letters[0], 0, position)) >= 0:
        if not text[position - 1 : position].isalpha():
            return position if len(text[position:].strip()) > len(short_form) else None
    return None


def _is_bracketed(tokens: Segmentation, short: Ints) -> Flags:
    """Per short token: whether a bracket opens before it, and closes or goes on to an aside after it."""
    before, after = np.maximum(short - 1, 0), np.minimum(short + 1, len(tokens.word) - 1)
    opens = matches(tokens.words, r"^[(\[]$")[tokens.word[before]]
    closes = matches(tokens.words, r"^[)\];,]$")[tokens.word[after]]
    return opens & closes & ~tokens.opens_sentence[short] & ~tokens.opens_sentence[after]
