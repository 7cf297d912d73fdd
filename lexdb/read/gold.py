"""Reads annotated documents to judge a lexicon by."""

from collections.abc import Iterable
from pathlib import Path

from lexdb.errors import InputError
from lexdb.read.corpus import EMPTY, CorpusReader
from lexdb.read.document import Document
from lexdb.read.entries import HIDDEN
from lexdb.read.input_file import InputFile, RefusedError
from lexdb.read.options import ReadOptions
from lexdb.read.recognise import is_paperwork


class _GoldReader(CorpusReader):
    _is_gold = True

    def _format_of(self, file: InputFile) -> str:
        format_name = super()._format_of(file)
        if format_name not in ("jsonl", "pubtator", "brat"):
            raise RefusedError("gold is JSON Lines with spans, PubTator, or brat's .txt with its .ann")
        return format_name


def read_gold(
    path: str | Path, *, encoding: str | None = None, offers_encoding: bool = False
) -> list[Document]:
    """The documents of a JSON Lines, PubTator or brat file, or of a folder of them, with their spans.

    A file that cannot be read is an error, since scores without it would mislead.
    """
    offered = ["--encoding"] if offers_encoding else []
    reader = _GoldReader([path], ReadOptions(encoding=encoding, offered=offered))
    documents = [record for record in reader if isinstance(record, Document)]
    for source, reason in reader.refused:
        if reason not in (HIDDEN, EMPTY) and not is_paperwork(source):
            raise InputError(f"Cannot read {source}: {reason}. Move it out of the gold folder.")
    if not any(document.spans for document in documents):
        raise InputError(
            f"{path} has no annotations. In JSON Lines they are a list such as "
            '"spans": [{"start": 0, "end": 6, "label": "SUBSTANCE"}].'
        )
    return without_copies(documents)


def without_copies(documents: Iterable[Document]) -> list[Document]:
    """Each document once. Copies that differ are an error, since either may be the right one."""
    firsts: dict[tuple[str, str | None], Document] = {}
    for document in documents:
        # Files of one name in two folders are no claim to be one document.
        identity = document.name, document.text if document.named_by_file else None
        first = firsts.setdefault(identity, document)
        if first.text != document.text or set(first.spans) != set(document.spans):
            places = f" ({_place(first)}, and {_place(document)})" if document.source else ""
            raise InputError(
                f"The gold has document {document.name!r} twice, with different "
                f"{'spans' if first.text == document.text else 'text'}{places}. "
                "Remove one, or give every document an id of its own."
            )
    return list(firsts.values())


def _place(document: Document) -> str:
    return f"{document.source}, line {document.line}" if document.line else document.source
