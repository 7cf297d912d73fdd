"""The export formats: each one's endings, and how it writes a table to a stream."""

import codecs
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.errors import UsageError
from lexdb.store import Store
from lexdb.write.tables import write_csv, write_lines

_ENDINGS = {
    "": "csv",
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".txt": "txt",
    ".def": "gate",
    ".lst": "gate",
    ".ttl": "skos",
}
_OTHER_NAMES = {"list": "txt", "text": "txt"}


class Content(NamedTuple):
    store: Store
    table: pa.Table
    title: str = ""
    base_iri: str = ""

    def public_table(self) -> pa.Table:
        return self.table.select([name for name in self.table.column_names if name != "key"])

    def lines(self, script: str, table: pa.Table) -> pa.ChunkedArray:
        return self.store.query(script, exported=table, title=self.title, base_iri=self.base_iri)["line"]


class Format(NamedTuple):
    write: Callable[[Content, BinaryIO], None]
    has_spellings: bool = False
    suits_any_table: bool = False


def _delimited(content: Content, stream: BinaryIO, *, delimiter: str = ",", mark: bytes = b"") -> None:
    stream.write(mark)
    write_csv(content.public_table(), stream, delimiter=delimiter)


def _json_lines(content: Content, stream: BinaryIO) -> None:
    write_lines(content.lines("write/jsonl", content.public_table()), stream)


def _json(content: Content, stream: BinaryIO) -> None:
    objects = content.lines("write/jsonl", content.public_table()).to_pylist()
    stream.write(("[" + ",\n ".join(objects) + "]\n").encode())


def _parquet(content: Content, stream: BinaryIO) -> None:
    import pyarrow.parquet

    pyarrow.parquet.write_table(content.public_table(), stream, compression="zstd")


def _plain_list(content: Content, stream: BinaryIO) -> None:
    write_lines(pc.unique(content.table["term"]), stream)


def _scripted(script: str, content: Content, stream: BinaryIO) -> None:
    write_lines(content.lines(script, content.table), stream)


FORMATS = {
    "csv": Format(_delimited, suits_any_table=True),
    # Excel reads a CSV file as UTF-8 only if it opens with a byte order mark.
    "excel": Format(partial(_delimited, mark=codecs.BOM_UTF8), suits_any_table=True),
    "tsv": Format(partial(_delimited, delimiter="\t"), suits_any_table=True),
    "json": Format(_json, has_spellings=True, suits_any_table=True),
    "jsonl": Format(_json_lines, has_spellings=True, suits_any_table=True),
    "parquet": Format(_parquet, has_spellings=True, suits_any_table=True),
    "txt": Format(_plain_list),
    "spacy": Format(partial(_scripted, "write/spacy"), has_spellings=True),
    "gate": Format(partial(_scripted, "write/gate"), has_spellings=True),
    "skos": Format(partial(_scripted, "write/skos"), has_spellings=True),
}


def choose_format(name: str | None, path: Path | None, *, among: Collection[str] = FORMATS) -> str:
    """The format of that name, or else the one that the file's ending stands for."""
    choices = ", ".join(among)
    if name is not None:
        if (chosen := _OTHER_NAMES.get(name.lower(), name.lower())) not in among:
            raise UsageError(f"Cannot write the format {name!r}. Choose one of: {choices}.")
        return chosen
    ending = "" if path is None else path.suffix.lower()
    if _ENDINGS.get(ending) not in among:
        raise UsageError(f"The ending {ending} names no format. Change it, or give --format: {choices}.")
    return _ENDINGS[ending]
