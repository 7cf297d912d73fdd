"""Turns a row with named columns into a document. CSV, Parquet and JSON Lines share this."""

import csv
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lexdb.read import limits
from lexdb.read.document import Document
from lexdb.read.input_file import InputFile, MalformedError
from lexdb.read.options import ReadOptions
from lexdb.read.sections import PARAGRAPH_BREAK, set_sections

# All in order of preference. A whole text stands alone, so that offsets into it stay true.
WHOLE_TEXT_COLUMNS = ("text", "full_text", "fulltext")
PART_COLUMNS = {
    "title": ("title", "patent_title", "article_title"),
    "abstract": ("abstract", "patent_abstract", "abstract_text", "summary"),
    "description": ("description", "description_text"),
    "body": ("body", "body_text", "content", "contents", "document", "passage", "sentence"),
    "claims": ("claims", "claims_text", "claim_text"),
}
ID_COLUMNS = (
    "id", "_id", "doc_id", "docid", "document_id", "pmid", "pmcid",
    "publication_number", "patent_number", "patent_id", "uid",
)  # fmt: skip
_SECTION_OF = {column: section for section, columns in PART_COLUMNS.items() for column in columns}
_IN_ENGLISH = re.compile(r"(?<=\w)[ _-]{0,3}(?:[(\[](?:en|eng|english)[)\]]|[ _-](?:en|english))$")
DELIMITERS = ",;\t|"


def column_key(name: str) -> str:
    """`Publication Number` and `publication_number` are one column, as are `Title (English)` and `title`."""
    return re.sub(r"[\s-]+", "_", _IN_ENGLISH.sub("", name.strip().lower()))


@dataclass(frozen=True)
class Columns:
    """Which columns hold the text and the id."""

    text: dict[str, str]  # column: the name of its section
    id: str | None

    @classmethod
    def choose(cls, names: Collection[str], options: ReadOptions) -> "Columns":
        # Of two with one key, the English column wins, and then the first.
        ranked = sorted(names, key=lambda name: not _IN_ENGLISH.search(name.lower()))
        by_key = {column_key(name): name for name in reversed(ranked)}

        def first(keys: Sequence[str]) -> list[str]:
            return [by_key[key] for key in keys if key in by_key][:1]

        def named(name: str, option: str) -> str:
            if name not in names and column_key(name) not in by_key:
                raise MalformedError(f"{option} {name!r} is not among the columns: {_listed(names)}.")
            return name if name in names else by_key[column_key(name)]

        text = (
            [named(name, "--text-column") for name in options.text_columns]
            or first(WHOLE_TEXT_COLUMNS)
            or [name for keys in PART_COLUMNS.values() for name in first(keys)]
        )
        if not text:
            raise MalformedError(f"no text column among: {_listed(names)}. {_advice('text', options)}")
        ids = [named(options.id_column, "--id-column")] if options.id_column else first(ID_COLUMNS)
        sections = {name: _SECTION_OF.get(column_key(name), name) for name in text}
        return cls(sections, ids[0] if ids else None)

    def document(self, file: InputFile, line: int, row: Mapping[str, Any]) -> Document:
        document = file.document(_as_id(row.get(self.id), file.options) if self.id else None, "", line)
        document.metadata = {
            name: value
            for name, value in row.items()
            if name not in self.text and name not in (self.id, "spans") and value not in (None, "")
        }
        parts = [
            (section, _as_text(row.get(name), name, file.options)) for name, section in self.text.items()
        ]
        if len(parts) == 1 and parts[0][0] not in PART_COLUMNS:
            document.text = parts[0][1]
            return document
        return set_sections(document, parts, file.options)


def _listed(names: Collection[str]) -> str:
    return ", ".join(repr(name[:40]) for name in list(names)[:30]) or "none"


def _advice(column: str, options: ReadOptions) -> str:
    option = f"--{column}-column"
    if option in options.offered:
        return f"Name the right column with {option}."
    return f'Give each record its {column} as a string named "{column}".'


def _as_id(value: object, options: ReadOptions) -> str | None:
    if isinstance(value, dict | list):
        raise MalformedError(f"the id is not a string or a number. {_advice('id', options)}")
    if isinstance(value, float) and value.is_integer():  # pandas stores whole numbers so when one is missing
        value = int(value)
    return None if value is None else str(value).strip()


def _as_text(value: object, column: str, options: ReadOptions) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return PARAGRAPH_BREAK.join(value)
    raise MalformedError(f"the column {column!r} does not hold text. {_advice('text', options)}")


@dataclass(frozen=True)
class Header:
    index: int  # of its line
    delimiter: str
    names: list[str]
    is_spaced: bool = False  # a space follows each delimiter, and is no part of the cell


def find_header(lines: Sequence[str], is_known: Callable[[str], bool]) -> Header | None:
    """Among a table's first lines, the earliest with most known column names. Titles may stand above it."""
    best, best_score = None, (0, False)
    for index, line in enumerate(lines[: limits.HEADER_LINES]):
        for delimiter in DELIMITERS:
            names = [name.strip() for name in split_line(line[: limits.HEAD_BYTES], delimiter)]
            known = {key for key in map(column_key, names) if is_known(key)}
            # Prose has a space after its commas, so such a line wins only with more names.
            is_spaced = f"{delimiter} " in line
            score = (len(known), len(names) > 1 and not is_spaced)
            # One known word, in a row like the one above it, is a cell of a table that has begun.
            is_cell = len(known) == 1 and index > 0 and _is_row(lines[index - 1], delimiter, len(names))
            if known and score > best_score and not is_cell:
                best, best_score = Header(index, delimiter, names, is_spaced), score
    return best


def _is_row(line: str, delimiter: str, width: int) -> bool:
    cells = split_line(line[: limits.HEAD_BYTES], delimiter)
    return len(cells) == width > 1 and all(cells) and f"{delimiter} " not in line


def split_line(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])


def find_corpus_header(lines: Sequence[str], options: ReadOptions) -> Header | None:
    named = map(column_key, [*options.text_columns, options.id_column or "id"])
    return find_header(lines, {*WHOLE_TEXT_COLUMNS, *_SECTION_OF, *ID_COLUMNS, *named}.__contains__)


def looks_like_table(head: str, options: ReadOptions) -> bool:
    """Whether text with no telling suffix opens with a header. Prose has spaces after its commas."""
    lines = [line for line in head.splitlines() if line.strip()][:2]
    header = find_corpus_header(lines, options)
    if header is None or options.text_columns:
        return header is not None
    line = lines[header.index]
    return len(header.names) > 1 and f"{header.delimiter} " not in line and not line.rstrip().endswith(".")
