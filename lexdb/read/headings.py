"""Tells the heading of a plain list from its first term."""

import re
from itertools import islice

from lexdb.annotate.singular import singular
from lexdb.read.input_file import Line

_LIST_WORDS = {"seed", "term", "word", "list"}
_LINK_WORDS = {"of", "for", "the"}
_CELL_PADDING = '",; \t\r\n'
_SAMPLE = 20  # lines
_UNDERLINE = re.compile(r"[-=]{3,}")


def without_heading(lines: list[Line], class_name: str) -> list[Line]:
    """The lines below a heading such as "Substances" or "Seed list:", or all of them if there is none."""
    texts = enumerate(text.strip(_CELL_PADDING) for _, text in lines)
    top = list(
        islice(((index, text) for index, text in texts if text and not text.startswith("# ")), _SAMPLE)
    )
    if len(top) < 2:
        return lines
    (first_index, first), (second_index, second) = top[:2]
    if _UNDERLINE.fullmatch(second):
        return lines[second_index + 1 :]
    below = [text for _, text in top[1:] if singular(text.casefold()) not in _LIST_WORDS]
    is_marked = first.endswith(":") or _UNDERLINE.fullmatch(first)
    is_heading = is_marked or _is_heading(first, below, class_name)
    return lines[first_index + 1 :] if is_heading else lines


def _is_heading(text: str, below: list[str], class_name: str) -> bool:
    """Whether it only names the list. Written as the terms below are, "Asthma" or "seeds" is one of them."""
    words, class_words = _singular_words(text), _singular_words(class_name)
    telling, class_telling = ({*each} - _LIST_WORDS - _LINK_WORDS for each in (words, class_words))
    is_of_list = not _LIST_WORDS.isdisjoint(words)
    if not (telling == class_telling if telling else is_of_list):
        return False
    stands_out = 2 * sum(_style(term) == _style(text) for term in below) < len(below)
    return stands_out or (is_of_list and len(words) > 1)


def _style(text: str) -> tuple[bool, bool]:
    """Acronyms and capitalised words are one style, since lists mix them."""
    return text[0].isalnum(), text[0].isupper()


def _singular_words(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W_]+", text.casefold())]
