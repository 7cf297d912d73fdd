"""MEDLINE text, which PubMed saves as its "PubMed" format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from lexdb.read.dates import iso_date
from lexdb.read.document import Document
from lexdb.read.input_file import InputFile, MalformedError
from lexdb.read.sections import PARAGRAPH_BREAK, set_sections

_FIELD = re.compile(r"([A-Z][A-Z0-9]{1,3}) *-(.*)")


def read_documents(file: InputFile) -> Iterator[Document]:
    return file.parse_each(file.blocks(opens=lambda line: line.startswith("PMID-")), partial(_parse, file))


def _parse(file: InputFile, first_line: int, block: list[str]) -> Document:
    file.check("\n".join(block), first_line)
    fields: dict[str, list[list[str]]] = defaultdict(list)  # per tag, the words of each occurrence
    words: list[str] = []
    for line, text in enumerate(block, first_line):
        if field := _FIELD.match(text):
            words = field[2].split()
            fields[field[1]].append(words)
        elif text[:1].isspace() or not text:
            words += text.split()
        else:
            raise MalformedError("a MEDLINE line starts with a tag such as 'AB  - ', or is indented.", line)

    def value(tag: str) -> str:
        return PARAGRAPH_BREAK.join(map(" ".join, fields[tag]))

    if not value("PMID"):
        raise MalformedError("the record has no PMID.")
    document = file.document(value("PMID"), "", first_line)
    facts = {"date": iso_date(value("DP")), "journal": value("JT")}
    document.metadata = {key: fact for key, fact in facts.items() if fact}
    parts = [("title", value("TI") or value("BTI")), ("abstract", value("AB"))]
    return set_sections(document, parts, file.options)
