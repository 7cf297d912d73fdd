"""Tagged documents as JSON Lines, PubTator, brat and CSV."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from urllib.parse import quote

import numpy as np
import pyarrow as pa

from lexdb.errors import LexdbError, UsageError
from lexdb.read.document import Document, Span
from lexdb.tag.tagging import Tagged
from lexdb.write.tables import write_csv

_LINE_BREAKS = "\n\r\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"
_BREAK = re.compile(f"[\t{_LINE_BREAKS}]")
_FRAGMENT = re.compile(rf"\S(?:[^{_LINE_BREAKS}]*\S)?")
_LONGEST_FILE_STEM = 200


def documents_of(batches: Iterable[Tagged]) -> Iterator[Document]:
    """Every document, with its spans if it has any."""
    for tagged in batches:
        columns = (tagged.spans[name].to_numpy().tolist() for name in ("start", "end", "class"))
        spans = list(map(Span, *columns))
        bounds = np.searchsorted(tagged.spans["document"], np.arange(len(tagged.batch.texts) + 1)).tolist()
        for index, (name, text) in enumerate(zip(tagged.batch.names, tagged.batch.texts, strict=True)):
            yield Document(name, text, spans=spans[bounds[index] : bounds[index + 1]])


def write_spans(batches: Iterable[Tagged], stream: BinaryIO, format_name: str) -> None:
    """As jsonl, pubtator or csv."""
    if format_name == "csv":
        tables = [tagged.table().drop_columns("document") for tagged in batches]
        if tables:
            write_csv(pa.concat_tables(tables).rename_columns({"name": "id"}), stream)
    else:
        write_documents(documents_of(batches), stream, format_name)


def write_documents(documents: Iterable[Document], stream: BinaryIO, format_name: str) -> None:
    """As jsonl or pubtator."""
    for document in documents:
        stream.write(_RECORDS[format_name](document).encode())


def write_brat(documents: Iterable[Document], folder: Path) -> None:
    """A .txt and an .ann file each, in a folder that appears whole or not at all."""
    target = folder.expanduser().resolve()
    try:
        # Annotations that are there already may be days of someone's work.
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise UsageError(
                f"{folder} exists, and lexdb will not write over it. Name a new or empty folder."
            )
        with TemporaryDirectory(dir=target.parent, prefix=".lexdb-") as scratch:
            draft = Path(scratch, "brat")
            draft.mkdir()
            taken: set[str] = set()
            for document in documents:
                stem = _file_stem(document.name, taken)
                (draft / f"{stem}.txt").write_bytes(document.text.encode())
                (draft / f"{stem}.ann").write_bytes(_brat(document).encode())
            target.mkdir(exist_ok=True)
            for file in list(draft.iterdir()):
                file.rename(target / file.name)
    except OSError as error:
        raise LexdbError(f"Cannot write {folder}: {error.strerror or error}.") from error


def _jsonl(document: Document) -> str:
    spans = [{"start": start, "end": end, "label": label} for start, end, label in document.spans]
    record = {"id": document.name, **document.metadata, "text": document.text, "spans": spans}
    line = json.dumps(record, ensure_ascii=False)
    # Some readers end a line at these too.
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"


def _pubtator(document: Document) -> str:
    """The first line is the title. Other breaks become spaces, one for one, so that offsets hold."""
    name = _BREAK.sub(" ", document.name).replace("|", "_")
    text = _BREAK.sub(" ", document.text)
    cut = len(document.text.partition("\n")[0])
    lines = [f"{name}|t|{text[:cut]}", f"{name}|a|{text[cut + 1 :]}"]
    for start, end, label in document.spans:
        lines.append(f"{name}\t{start}\t{end}\t{text[start:end]}\t{_BREAK.sub(' ', label)}")
    return "\n".join(lines) + "\n\n"


def _brat(document: Document) -> str:
    """brat wants a span that crosses lines in fragments, and a label without spaces."""
    lines = []
    for number, (start, end, label) in enumerate(document.spans, 1):
        fragments = list(_FRAGMENT.finditer(document.text, start, end))
        offsets = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
        covered = " ".join(fragment[0] for fragment in fragments)
        lines.append(f"T{number}\t{'_'.join(label.split())} {offsets}\t{covered}\n")
    return "".join(lines)


def _file_stem(name: str, taken: set[str]) -> str:
    """A document's id may hold slashes, be long, or differ from another's in case alone."""
    stem = quote(name.removesuffix(".txt"), safe="").lstrip(".")[:_LONGEST_FILE_STEM] or "document"
    while stem.lower() in taken:
        stem = f"{stem}-{len(taken) + 1}"
    taken.add(stem.lower())
    return stem


_RECORDS: dict[str, Callable[[Document], str]] = {"jsonl": _jsonl, "pubtator": _pubtator}
