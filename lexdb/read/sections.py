"""Joins the parts of a record into one text."""

from collections.abc import Iterable

from lexdb.read.document import Document
from lexdb.read.options import SECTIONS, ReadOptions

PARAGRAPH_BREAK = "\n\n"  # the tokenizer ends a sentence here


def set_sections(document: Document, parts: Iterable[tuple[str, str]], options: ReadOptions) -> Document:
    """Give a document the chosen ones of these (name, text) parts as its text, and note where each lies."""
    texts = []
    offsets = {}
    start = 0
    for name, text in parts:
        if name == "title" and text:
            document.metadata["title"] = text
        is_unwanted = options.sections and name in SECTIONS and name not in options.sections
        if text.strip() and not is_unwanted:
            texts.append(text)
            offsets[name] = [start, start + len(text)]
            start += len(text) + len(PARAGRAPH_BREAK)
    document.text = PARAGRAPH_BREAK.join(texts)
    document.metadata["sections"] = offsets
    return document
