"""PubTator: a title line, an abstract line, and a line per mention."""

import re
from collections.abc import Iterator
from functools import partial

from lexdb.read.document import Document, Span
from lexdb.read.input_file import InputFile, MalformedError
from lexdb.read.sections import set_sections
from lexdb.read.spans import OFFSET, add_span, fits

_PASSAGE = re.compile(r"([^\t|]+)\|([ta])\|(.*)")
_TITLE = re.compile(r"[^\t|]+\|t\|")
_MENTION = re.compile(rf"[^\t]+\t({OFFSET})\t({OFFSET})\t([^\t]*)\t([^\t]+)")
_RELATION = re.compile(r"[^\t]+\t[^\t\d][^\t]*\t")


def read_documents(file: InputFile) -> Iterator[Document]:
    return file.parse_each(file.blocks(opens=_TITLE.match), partial(_parse, file))


def _parse(file: InputFile, first_line: int, block: list[str]) -> Document:
    file.check("\n".join(block), first_line)
    block = _unpadded(block)
    title = _PASSAGE.match(block[0])
    if not title or title[2] != "t":
        raise MalformedError("a PubTator record starts with a line such as 123|t|Title.")
    document = file.document(title[1].strip(), title[3], first_line)
    sections = {"title": [0, len(title[3])]}
    document.metadata = {"title": title[3], "sections": sections}
    for line, text in enumerate(block[1:], first_line + 1):
        if not text.strip():
            continue
        if not text.startswith((f"{title[1]}|", f"{title[1]}\t")):
            raise MalformedError(f"the line does not start with its record's id, {document.name!r}.", line)
        if abstract := _PASSAGE.match(text):
            # Offsets allow just one character between the two.
            document.text += "\n" + abstract[3]
            sections["abstract"] = [len(title[3]) + 1, len(document.text)]
        elif mention := _MENTION.match(text):
            add_span(file, document, _span(mention), mention[3], line)
        elif not _RELATION.match(text):
            add_span(file, document, None, None, line)
    if not file.options.sections or sections.keys() <= set(file.options.sections):
        return document
    document.spans = []  # they count from the start of the whole text
    parts = [(name, document.text[start:end]) for name, (start, end) in sections.items()]
    return set_sections(document, parts, file.options)


def _span(mention: re.Match[str]) -> Span:
    return Span(int(mention[1]), int(mention[2]), mention[4].strip())


def _unpadded(block: list[str]) -> list[str]:
    """The record without the blanks that an editor left at its lines' ends, unless the offsets count them."""
    if block[0] == block[0].rstrip():
        return block
    padding = min(len(line) - len(line.rstrip()) for line in block if line.strip())
    evenly_cut = [line[: len(line) - padding] for line in block]
    return max(evenly_cut, [line.rstrip() for line in block], block, key=_fitting_mentions)


def _fitting_mentions(block: list[str]) -> int:
    text = "\n".join(passage[3] for passage in map(_PASSAGE.match, block) if passage)
    return sum(fits(text, _span(mention), mention[3]) for mention in map(_MENTION.match, block) if mention)
