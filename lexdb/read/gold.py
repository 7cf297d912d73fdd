"""Reads annotated documents to judge a lexicon by."""

from pathlib import Path

from lexdb.errors import InputError
from lexdb.read.corpus import CorpusReader
from lexdb.read.document import Document
from lexdb.read.input_file import InputFile, RefusedError
from lexdb.read.options import ReadOptions


class _GoldReader(CorpusReader):
    _is_gold = True

    def _format_of(self, file: InputFile) -> str:
        format_name = super()._format_of(file)
        if format_name not in ("jsonl", "pubtator", "brat"):
            raise RefusedError("gold is JSON Lines with spans, PubTator, or brat's .txt with its .ann")
        return format_name


def read_gold(path: str | Path, *, encoding: str | None = None) -> list[Document]:
    """The documents of a JSON Lines, PubTator or brat file, or of a folder of them, with their spans.

    Other files in a folder, such as brat's configuration, hold no gold and are left alone.
    """
    if Path(path).suffix == ".ann" and Path(path).with_suffix(".txt").is_file():
        path = Path(path).with_suffix(".txt")
    records = _GoldReader([path], ReadOptions(encoding=encoding))
    documents = [record for record in records if isinstance(record, Document)]
    if not any(document.spans for document in documents):
        raise InputError(
            f"{path} has no annotations. In JSON Lines they are a list such as "
            '"spans": [{"start": 0, "end": 6, "label": "SUBSTANCE"}].'
        )
    return documents
