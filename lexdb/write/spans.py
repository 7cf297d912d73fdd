"""Tagged documents as JSON Lines, PubTator, brat and CSV."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from urllib.parse import quote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.tokens import Ints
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
        starts, ends, labels = (tagged.spans[name].to_numpy().tolist() for name in ("start", "end", "class"))
        places = pairwise(_bounds(tagged).tolist())
        for name, text, (first, end) in zip(tagged.batch.names, tagged.batch.texts, places, strict=True):
            spans = map(Span, starts[first:end], ends[first:end], labels[first:end])
            yield Document(name, text, spans=list(spans))


def write_spans(batches: Iterable[Tagged], stream: BinaryIO, format_name: str) -> None:
    """As jsonl, pubtator or csv, a batch at a time."""
    for number, tagged in enumerate(batches):
        if format_name == "csv":
            table = tagged.table().drop_columns("document").rename_columns({"name": "id"})
            write_csv(table, stream, has_header=number == 0)
        elif format_name == "jsonl":
            documents = map(Document, tagged.batch.names, tagged.batch.texts)
            stream.writelines(line.encode() for line in map(_json_line, documents, _spans_as_json(tagged)))
        else:
            write_documents(documents_of([tagged]), stream, format_name)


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


def _bounds(tagged: Tagged) -> Ints:
    """The row at which each document's spans start, and the number of rows."""
    return np.searchsorted(tagged.spans["document"], np.arange(len(tagged.batch.texts) + 1))


def _spans_as_json(tagged: Tagged) -> list[str]:
    """Per document: what `_jsonl` makes of its spans, with no Python object for each."""
    start, end = (tagged.spans[name].combine_chunks().cast(pa.string()) for name in ("start", "end"))
    labels = tagged.spans["class"].combine_chunks().dictionary_encode()
    label = pa.array(map(_json, labels.dictionary.to_pylist()), pa.string()).take(labels.indices)
    spans = pc.binary_join_element_wise('{"start": ', start, ', "end": ', end, ', "label": ', label, "}", "")
    lists = pc.binary_join(pa.ListArray.from_arrays(_bounds(tagged), spans), ", ")
    return [f"[{spans}]" for spans in lists.to_pylist()]


def _jsonl(document: Document) -> str:
    return _json_line(document, _json([span._asdict() for span in document.spans]))


def _json_line(document: Document, spans: str) -> str:
    record = _json({"id": document.name, **document.metadata, "text": document.text})
    return f'{record[:-1]}, "spans": {spans}}}\n'


def _json(value: object) -> str:
    encoded = json.dumps(value, ensure_ascii=False)
    for character in "\x85\u2028\u2029":  # some readers end a line at these too
        if character in encoded:  # far quicker than a `replace` that finds nothing
            encoded = encoded.replace(character, f"\\u{ord(character):04x}")
    return encoded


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
