"""The ingest command."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

import lexdb

from . import options
from .console import counted, progress_bar, say, warn

if TYPE_CHECKING:
    from lexdb.ingest.batches import OnConflict
    from lexdb.ingest.pipeline import IngestProgress, IngestSummary

app = typer.Typer()
_CORPUS_SUFFIXES = (".csv", ".gz", ".jsonl", ".md", ".parquet", ".tar", ".tsv", ".txt", ".xml", ".zip")
_ANNOTATING = "Annotating"


@app.command(epilog="Example: lexdb ingest patents.duckdb patents/ --sections description")
def ingest(
    db: options.DatabasePath,
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Files, folders, archives, or - for standard input."),
    ],
    limit: Annotated[int | None, typer.Option(metavar="N", help="Read only the first N documents.")] = None,
    on_conflict: Annotated[
        str, typer.Option(metavar="error|replace|keep", help="For a known id with other text.")
    ] = "error",
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Processes. Default: one a core, or one on a GPU.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Annotate on this Dask cluster.")
    ] = None,
    batch_characters: Annotated[
        int | None, typer.Option(metavar="N", help="Text a worker takes at once, and a commit stores.")
    ] = None,
    memory_limit: options.MemoryLimit = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    sections: options.Sections = None,
    text_columns: options.TextColumns = None,
    id_column: options.IdColumn = None,
    skip_bad: options.SkipBad = False,
    annotator: Annotated[
        str, typer.Option(metavar="builtin|stanza", help="What tags the text.", rich_help_panel=_ANNOTATING)
    ] = "builtin",
    model: Annotated[
        Path | None, typer.Option(help="A model from train-tagger.", rich_help_panel=_ANNOTATING)
    ] = None,
    stanza_dir: Annotated[
        Path | None, typer.Option(help="A folder of Stanza models.", rich_help_panel=_ANNOTATING)
    ] = None,
    parse: Annotated[
        bool, typer.Option("--parse", help="Store parses, for basilisk-ls.", rich_help_panel=_ANNOTATING)
    ] = False,
) -> None:
    """Add documents to a database, making it if need be. Repeat the command to finish an interrupted one."""
    started = time.perf_counter()
    with _opened_or_made(db, paths, memory_limit) as database, progress_bar() as bar:
        task = bar.add_task("Ingesting", total=None, detail="")

        def show(progress: "IngestProgress") -> None:
            bar.update(
                task,
                description="Counting terms" if progress.is_deriving else "Ingesting",
                completed=progress.bytes_read,
                total=progress.total_bytes and progress.total_bytes + 1,
                detail=f"{counted(progress.documents, 'document')}, {counted(progress.tokens, 'token')}",
            )

        summary = database.ingest(
            paths,
            input_format=input_format,
            encoding=encoding,
            sections=sections or (),
            text_columns=text_columns or (),
            id_column=id_column,
            skip_bad=skip_bad,
            limit=limit,
            on_conflict=cast("OnConflict", on_conflict),
            annotator=annotator,
            model=model,
            stanza_dir=stanza_dir,
            parse=parse,
            workers=workers,
            scheduler=scheduler,
            batch_characters=batch_characters,
            progress=show,
        )
    print_summary(summary, time.perf_counter() - started)


@contextmanager
def _opened_or_made(db: Path, paths: list[str], memory_limit: str | None) -> Iterator["lexdb.Database"]:
    """A mistake that stores nothing leaves no new file behind."""
    is_new = not db.expanduser().exists()
    is_swapped = db.suffix.lower() in _CORPUS_SUFFIXES or any(p.endswith((".duckdb", ".db")) for p in paths)
    if is_new and is_swapped:
        raise lexdb.UsageError("The database is always the first argument: lexdb ingest DB PATH...")
    with lexdb.connect(db, create=True, memory_limit=memory_limit) as database:
        try:
            yield database
        except (lexdb.InputError, lexdb.UsageError):
            if is_new and not database.info()["documents"]:
                database.close()
                database.path.unlink()
            raise


def print_summary(summary: "IngestSummary", seconds: float) -> None:
    say(
        f"Added {counted(summary.added, 'document')} ({counted(summary.tokens, 'token')}) in {seconds:.1f} s."
    )
    for number, fate in (
        (summary.known, "Already in the corpus"),
        (summary.replaced, "Replaced by a later version"),
        (summary.kept, "Left as stored, though the text differs"),
        (summary.deleted, "Deleted, as the input says"),
        (summary.empty_records, "Left out for having no text"),
    ):
        if number:
            say(f"{fate}: {counted(number, 'document')}.")
    if summary.bad_records:
        warn(f"Skipped {counted(summary.bad_records, 'malformed record')}, among them:")
        for message in summary.bad_record_messages:
            say(f"  {message}")
    print_refused(summary.refused)


def print_refused(refused: list[tuple[str, str]]) -> None:
    if refused:
        warn(f"Could not read {counted(len(refused), 'file')}:")
        for file, reason in refused:
            say(f"  {file}: {reason}")
