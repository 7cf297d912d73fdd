"""Ingestion: read, annotate in parallel, write in order, derive."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, get_args

from lexdb.annotate.annotator import choose_annotator
from lexdb.derive import derive
from lexdb.errors import InputError, UsageError
from lexdb.ingest.analysis import analyse
from lexdb.ingest.batches import Batch, OnConflict, Planner, Record
from lexdb.ingest.writer import write_batch
from lexdb.keywords import naming_keywords
from lexdb.read.corpus import CorpusReader, ReadOptions
from lexdb.read.document import Document
from lexdb.store import Store
from lexdb.workers import map_in_order

Location = str | os.PathLike[str]
# Stanza is a thousand times slower, and an interruption should cost no more than minutes.
_BATCH_CHARACTERS = {"builtin": 3_000_000, "stanza": 100_000}


@dataclass(frozen=True)
class IngestProgress:
    bytes_read: int
    total_bytes: int | None
    documents: int
    tokens: int
    is_deriving: bool = False  # the last stage, which counts terms over the whole corpus


@dataclass(frozen=True)
class IngestSummary:
    added: int
    tokens: int
    known: int  # already there with the same text
    replaced: int
    kept: int  # already there with other text, under on_conflict="keep"
    deleted: int
    empty_records: int
    bad_records: int
    bad_record_messages: list[str] = field(default_factory=list)  # the first few
    refused: list[tuple[str, str]] = field(default_factory=list)  # file, reason


@naming_keywords
def ingest(
    store: Store,
    paths: Location | Sequence[Location],
    /,
    *,
    input_format: str | None = None,
    encoding: str | None = None,
    sections: Sequence[str] = (),
    text_columns: Sequence[str] = (),
    id_column: str | None = None,
    skip_bad: bool = False,
    limit: int | None = None,
    on_conflict: OnConflict = "error",
    annotator: str = "builtin",
    model: Location | None = None,
    stanza_dir: Location | None = None,
    parse: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    batch_characters: int | None = None,
    progress: Callable[[IngestProgress], None] = lambda progress: None,
) -> IngestSummary:
    """Add the documents of files, folders and archives to the corpus. Known ones are skipped.

    Each batch commits on its own, so repeating an interrupted call finishes it.
    """
    store.require_writable()
    if on_conflict not in get_args(OnConflict):
        raise UsageError(f"--on-conflict takes {', '.join(get_args(OnConflict))}, not {on_conflict!r}.")
    for option, number in (("--limit", limit), ("--batch-characters", batch_characters)):
        if number is not None and number < 1:
            raise UsageError(f"{option} must be 1 or more.")
    if workers is not None and scheduler is not None:
        raise UsageError("The cluster behind --scheduler has its own workers. Leave out --workers.")
    options = ReadOptions(
        input_format=input_format,
        encoding=encoding,
        sections=sections,
        text_columns=text_columns,
        id_column=id_column,
        skip_bad=skip_bad,
    )
    locations = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not all(isinstance(location, str | os.PathLike) for location in locations):
        raise UsageError("ingest takes paths. Save records first, as JSON Lines, CSV or Parquet.")
    reader = CorpusReader(
        [os.fspath(path) for path in locations], options, exclude=store.own_files(), offers_skipping=True
    )
    tagger = choose_annotator(annotator, model=_path(model), stanza_dir=_path(stanza_dir), parse=parse)
    if annotator == "stanza" and workers is None and scheduler is None and _has_gpu():
        workers = 1  # each would load its own models into the GPU's memory
    planner = Planner(store, on_conflict)
    batches = planner.batches(_first(reader, limit), batch_characters or _BATCH_CHARACTERS[annotator])

    def arguments(batch: Batch) -> tuple[Any, ...]:
        documents = [document for document, _ in batch.added]
        return (
            tagger,
            [document.text for document in documents],
            [document.sentences for document in documents],
        )

    documents = tokens = 0
    try:
        with closing(
            map_in_order(analyse, batches, arguments, workers=workers, scheduler=scheduler)
        ) as results:
            for batch, analyses in results:
                write_batch(store, batch, analyses)
                planner.unwritten.popleft()
                documents += len(batch.added)
                tokens += sum(len(analysis.tokens) for analysis in analyses)
                progress(IngestProgress(reader.bytes_read, reader.total_bytes, documents, tokens))
    except InputError as error:
        derive(store)
        if not documents:
            raise
        raise InputError(f"{error} The documents before it ({documents:,}) are stored.") from error
    progress(IngestProgress(reader.bytes_read, reader.total_bytes, documents, tokens, is_deriving=True))
    derive(store)
    return IngestSummary(
        **asdict(planner.tally),
        tokens=tokens,
        empty_records=reader.empty_records,
        bad_records=reader.bad_records,
        bad_record_messages=reader.bad_record_messages,
        refused=reader.refused,
    )


def _first(records: Iterable[Record], documents: int | None) -> Iterator[Record]:
    seen = 0
    for record in records:
        yield record
        seen += isinstance(record, Document)
        if seen == documents:
            return


def _path(location: Location | None) -> Path | None:
    return None if location is None else Path(location)


def _has_gpu() -> bool:
    import torch

    return bool(torch.cuda.is_available())
