"""Tagging texts, files or the stored corpus, a batch at a time."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa

from lexdb.bootstrap.stored_text import document_ranges
from lexdb.errors import UsageError
from lexdb.ingest.batches import _groups
from lexdb.read.corpus import CorpusReader, ReadOptions
from lexdb.read.document import Deletion, Document
from lexdb.runs import RunHandle
from lexdb.store import Store
from lexdb.surrogates import storable
from lexdb.tag.keyed_text import key_text
from lexdb.tag.lexicons import Source, matcher_for, runs_of
from lexdb.tag.matcher import Matcher
from lexdb.workers import map_in_order

_BATCH_CHARACTERS = 3_000_000
_BATCH_TOKENS = 500_000
_BATCHES_A_FETCH = 16
_SCHEMA = pa.schema(
    {"document": pa.int64(), "name": pa.string(), "start": pa.int64(), "end": pa.int64()}
    | dict.fromkeys(("class", "term", "text"), pa.string())
)


@dataclass(frozen=True)
class Batch:
    numbers: Sequence[int]  # document ids in the corpus, or places in the input
    names: Sequence[str]
    texts: Sequence[str]


@dataclass(frozen=True)
class Tagged:
    batch: Batch
    spans: pa.Table  # as from Matcher.find

    def table(self) -> pa.Table:
        """The spans as `tag` gives them."""
        index = self.spans["document"]
        places = zip(
            *(self.spans[name].to_numpy().tolist() for name in ("document", "start", "end")), strict=True
        )
        columns = [
            pa.array(self.batch.numbers, pa.int64()).take(index),
            pa.array(self.batch.names, pa.string()).take(index),
            *self.spans.drop_columns("document").columns,
            pa.array([self.batch.texts[text][start:end] for text, start, end in places], pa.string()),
        ]
        return pa.table(columns, _SCHEMA.names).cast(_SCHEMA)


def tag(
    run: Source,
    texts: Iterable[str] | None = None,
    *,
    paths: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None = None,
    options: ReadOptions = ReadOptions(),  # noqa: B008 (it is frozen)
    abbreviations: bool | None = None,
    workers: int | None = None,
) -> pa.Table:
    """One row per span of the texts, of the files in `paths`, or else of the corpus.

    The columns are document (a place in the input, or the corpus's document_id), name, start, end, class,
    term and text. Several runs, or terms by class, may stand for `run`.
    """
    if texts is not None and paths is not None:
        raise UsageError("Give texts or paths to tag, not both.")
    if texts is not None:
        batches = record_batches(_as_documents(texts))
    elif paths is not None:
        locations = [paths] if isinstance(paths, str | os.PathLike) else paths
        batches = record_batches(CorpusReader([os.fspath(path) for path in locations], options))
    elif runs := runs_of(run):
        batches = corpus_batches(runs[0].store)
    else:
        raise UsageError("A term list has no corpus. Give texts or paths to tag.")
    tagged = tag_batches(matcher_for(run, abbreviations=abbreviations), batches, workers=workers)
    return pa.concat_tables([_SCHEMA.empty_table(), *(part.table() for part in tagged)])


def store_mentions(run: RunHandle, *, abbreviations: bool | None = None, workers: int | None = None) -> int:
    """Tag the corpus into the `mentions` view, in place of the run's earlier ones, and count them."""
    store, count = run.store, 0
    with store.transaction():
        matcher = matcher_for(run, abbreviations=abbreviations)
        store.rows("delete from stored_mentions where run = ?", run.name)
        for tagged in tag_batches(matcher, corpus_batches(store), workers=workers):
            store.execute("tag/store_mentions", run=run.name, tagged_spans=tagged.table())
            count += len(tagged.spans)
    return count


def tag_batches(
    matcher: Matcher, batches: Iterable[Batch], *, workers: int | None = None
) -> Iterator[Tagged]:
    """Workers tokenize, which is nearly all of the work, and the lexicon stays here."""
    for batch, text in map_in_order(
        key_text, batches, lambda batch: (batch.texts, matcher.abbreviations), workers=workers
    ):
        yield Tagged(batch, matcher.find_keyed(text))


def corpus_batches(store: Store) -> Iterator[Batch]:
    # DuckDB unpacks up to 2,048 texts to reach one of them, so several batches are fetched at once.
    ranges = document_ranges(store, tokens=_BATCH_TOKENS)
    for begin in range(0, len(ranges), _BATCHES_A_FETCH):
        fetched = ranges[begin : begin + _BATCHES_A_FETCH]
        documents = store.query("tag/documents", first=fetched[0][0], last=fetched[-1][1])
        ends = np.searchsorted(documents["document_id"], [last for _, last in fetched], side="right")
        for start, end in pairwise([0, *ends.tolist()]):
            yield Batch(*documents[start:end].to_pydict().values())


def record_batches(records: Iterable[Document | Deletion]) -> Iterator[Batch]:
    done = 0
    for group in _groups(records, _BATCH_CHARACTERS):
        documents = [record for record in group if isinstance(record, Document)]
        numbers = range(done, done := done + len(documents))
        yield Batch(numbers, [each.name for each in documents], [each.text for each in documents])


def _as_documents(texts: Iterable[str]) -> Iterator[Document]:
    for index, given in enumerate([texts] if isinstance(texts, str | os.PathLike) else texts):
        text = given.as_py() if isinstance(given, pa.Scalar) else given
        if not isinstance(text, str):
            raise UsageError(f"Text {index} is a {type(text).__name__}. Give strings, or files as paths=.")
        yield Document(str(index), storable(text))
