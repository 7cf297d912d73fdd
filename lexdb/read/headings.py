"""Tells the heading of a plain list from its first term."""

import re
from itertools import islice

from lexdb.annotate.singular import singular
from lexdb.read.input_file import Line

_LIST_WORDS = {"seed", "term", "word", "list"}
_LINK_WORDS = {"of", "for", "the"}
_CELL_PADDING = '",; \t\r\n'
_UNDERLINE = re.compile(r"[-=]{3,}")


def without_heading(lines: list[Line], class_name: str) -> list[Line]:
    """The lines below a heading such as "Substances" or "Seed list:", or all of them if there is none."""
    texts = enumerate(text.strip(_CELL_PADDING) for _, text in lines)
    top = list(islice(((index, text) for index, text in texts if text and not text.startswith("# ")), 2))
    if len(top) < 2:
        return lines
    (first_index, first), (second_index, second) = top
    if _UNDERLINE.fullmatch(second):
        return lines[second_index + 1 :]
    return lines[first_index + 1 :] if _is_heading(first, class_name) else lines


def _is_heading(text: str, class_name: str) -> bool:
    if text.endswith(":"):
        return True
    words, class_words = _singular_words(text), _singular_words(class_name)
    # Written as a term is, "weapon" is a fair seed of WEAPON.
    if text in (" ".join(class_words), *_LIST_WORDS):
        return False
    telling = set(words) - _LIST_WORDS - _LINK_WORDS
    return (
        telling == set(class_words) - _LIST_WORDS - _LINK_WORDS if telling else bool(_LIST_WORDS & {*words})
    )


def _singular_words(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W_]+", text.casefold())]
