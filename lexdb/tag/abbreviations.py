"""Finds definitions such as "dopamine (DA)", after Schwartz and Hearst (2003)."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexdb.annotate.arrays import matches, renumber
from lexdb.annotate.tokens import Flags, Ints, Segmentation
from lexdb.extract.keys import keys_of_words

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
    used, word = renumber(tokens.word[short], len(tokens.words))
    words = tokens.words.take(used)
    key = keys_of_words(words)[1].dictionary_encode().indices.to_numpy()[word]
    _, use = np.unique(document[short].astype(np.int64) * len(used) + key, return_inverse=True)
    bracketed = np.flatnonzero(_is_bracketed(tokens, short))
    brackets = short[bracketed] - 1
    sentence_starts = np.flatnonzero(tokens.opens_sentence)
    numbers = np.full(len(short), -1)  # per document and key: its definition
    long_forms: list[tuple[int, int]] = []
    for own_use, short_form, bracket, sentence_start in zip(
        use[bracketed].tolist(),
        words.take(word[bracketed]).to_pylist(),
        brackets.tolist(),
        sentence_starts[np.searchsorted(sentence_starts, brackets, side="right") - 1].tolist(),
        strict=True,
    ):
        if numbers[own_use] >= 0:
            continue
        earliest = max(sentence_start, bracket - min(len(short_form) + 5, 2 * len(short_form)))
        starts = tokens.start[earliest : bracket + 1].tolist()
        offset = long_form_start(short_form, texts[document[bracket + 1]][starts[0] : starts[-1]])
        if offset is not None:
            numbers[own_use] = len(long_forms)
            long_forms.append((earliest + bisect_right(starts, starts[0] + offset) - 1, bracket - 1))
    definition = numbers[use]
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
