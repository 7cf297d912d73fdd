"""brat standoff: NAME.txt, with its annotations in NAME.ann."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from lexdb.read.document import Document, Span
from lexdb.read.input_file import InputFile, MalformedError, RefusedError
from lexdb.read.spans import OFFSET, add_span

_MENTION = re.compile(rf"T\S*\t([^\t]+?) ({OFFSET} {OFFSET}(?:;{OFFSET} {OFFSET})*) *(?:\t(.*))?")
_OTHER_ANNOTATION = re.compile(r"\s*$|[AEMNR#*]\S*\t")


def read_documents(file: InputFile) -> Iterator[Document]:
    path = PurePath(file.name)
    if path.suffix == ".ann":
        return  # read with its text
    annotations = file.beside(f"{path.stem}.ann")
    if annotations is None:
        raise RefusedError("it has no .ann file beside it, which brat needs")
    document = Document(path.stem, file.text(), file.source, named_by_file=True)
    with annotations as annotation_file:
        for line, text in annotation_file.lines():
            try:
                if not _OTHER_ANNOTATION.match(annotation_file.check(text, line)):
                    add_span(file, document, *_mention(text.rstrip("\r\n"), document.text))
            except MalformedError as error:
                annotation_file.reject(error, line)
    yield document


def _mention(line: str, text: str) -> tuple[Span | None, str | None]:
    """A span and the text that it claims to cover. One in fragments runs from the first to the last."""
    match = _MENTION.fullmatch(line)
    if not match:
        return None, None
    label, quote = match[1], match[3]
    fragments = sorted((int(start), int(end)) for start, end in map(str.split, match[2].split(";")))
    span = Span(fragments[0][0], fragments[-1][1], label)
    # Tools differ in what they write between fragments, so each is checked by itself.
    if len(fragments) > 1 and quote and all(text[start:end] in quote for start, end in fragments):
        return span, None
    return span, quote
