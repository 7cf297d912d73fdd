"""The running text of XML and HTML elements."""

import re
from collections.abc import Iterable
from html.entities import html5

from lxml import etree

from lexdb.read import limits
from lexdb.read.input_file import MalformedError
from lexdb.read.sections import PARAGRAPH_BREAK

# XML cannot hold these characters, so they can stand for breaks until the pieces are joined.
_HARD, _SOFT = "\x01", "\x02"


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _tags(
    "p heading title claim sec caption label entry td th dt dd term def fn disp-quote AbstractText "
    "div h1 h2 h3 h4 h5 h6 blockquote summary attrib verse-line preformat"
)
_ITEMS = _tags("claim-text li list-item br break")
_NOT_PROSE = _tags(
    "math maths tex-math img chemistry object-id ref-list permissions alt-text contrib-group script style pre"
)
# A list that is punctuated as one sentence stays one, so that its coordination is seen.
_SENTENCE_GOES_ON = re.compile(r"([,;:]|\band|\bor)$")


def prose(elements: Iterable[etree._Element]) -> str:
    """Paragraphs between blank lines, white space collapsed, inline markup joined with no added space."""
    pieces: list[str] = []
    for element in elements:
        _collect(element, pieces, depth=1)
        pieces.append(_HARD)
    return PARAGRAPH_BREAK.join(filter(None, map(_join_items, "".join(pieces).split(_HARD))))


def _join_items(paragraph: str) -> str:
    pieces: list[str] = []
    for item in paragraph.split(_SOFT):
        if item := " ".join(item.split()):
            if pieces:
                pieces.append(" " if _SENTENCE_GOES_ON.search(pieces[-1][-4:]) else PARAGRAPH_BREAK)
            pieces.append(item)
    return "".join(pieces)


def _collect(element: etree._Element, pieces: list[str], *, depth: int, in_item: bool = False) -> None:
    if depth > limits.XML_DEPTH:
        raise too_deep()
    if not isinstance(element.tag, str):  # a comment, a processing instruction or an entity
        if isinstance(element, etree._Entity):
            pieces.append(_entity_text(element))
        return
    tag = element.tag.rpartition("}")[2]
    if tag in _NOT_PROSE:
        pieces.append(" ")
        return
    before = pieces[-1] if pieces else ""
    if tag == "sub" and before[len(before.rstrip()) :].startswith(("\n ", "\n\t")):
        pieces[-1] = before.rstrip()  # a pretty-printer's indentation, in the middle of a word
    elif tag == "xref" and before[-1:].isalpha():
        pieces.append(" ")  # a raised citation number is no part of the word
    edge = _SOFT if tag in _ITEMS or (in_item and tag == "p") else _HARD if tag in _BLOCKS else ""
    if opening := edge + (element.text or ""):
        pieces.append(opening)
    for child in element:
        _collect(child, pieces, depth=depth + 1, in_item=tag in _ITEMS)
        if child.tail:
            pieces.append(child.tail)
    if edge:
        pieces.append(edge)


def _entity_text(entity: etree._Element) -> str:
    """With no DTD loaded: plain text that the file itself declares, a standard character, or a space."""
    name = (entity.text or "").strip("&;")
    if character := html5.get(f"{name};"):
        return character
    declarations = entity.getroottree().docinfo.internalDTD
    for declared in declarations.iterentities() if declarations else ():  # type: ignore[attr-defined]
        if declared.name == name and re.fullmatch(r"[^&<]{1,200}", declared.content or ""):
            return str(declared.content)
    return " "


def too_deep() -> MalformedError:
    return MalformedError(f"its elements are nested over the limit of {limits.XML_DEPTH} deep.")
