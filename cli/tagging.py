"""The tag command."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer
from rich.text import Text

import lexdb

from . import options
from .console import counted, data_stream, out, plain, progress_bar, say, warn
from .corpus import print_refused

if TYPE_CHECKING:
    from lexdb.read.corpus import CorpusReader
    from lexdb.read.document import Document
    from lexdb.tag.lexicons import Source
    from lexdb.tag.tagging import Tagged

app = typer.Typer()
_COLOURS = ("cyan", "yellow", "green", "magenta", "red", "blue")
_OTHER_ENDINGS = (
    ".ann",
    ".bz2",
    ".conllu",
    ".gz",
    ".html",
    ".parquet",
    ".tsv",
    ".xlsx",
    ".xml",
    ".xz",
    ".zip",
)

TermLists = Annotated[
    list[str] | None,
    typer.Option(
        "--terms", metavar="[CLASS=]PATH", help="A term list or an exported CSV, not a run; repeatable."
    ),
]
Abbreviations = Annotated[
    bool | None,
    typer.Option(
        "--abbreviations/--no-abbreviations",
        help="Let a short form take its long form's class. Default: yes, but for Basilisk's runs.",
        show_default=False,
    ),
]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Processes. Default: one a core.")]


class SpanFormat(StrEnum):
    jsonl = "jsonl"
    csv = "csv"
    pubtator = "pubtator"
    brat = "brat"
    text = "text"


@app.command(epilog="Example: lexdb tag patents.duckdb new-patents/ -o tagged.jsonl")
def tag(
    db: options.DatabasePath,
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH...]", help="Files, folders, archives or -. Default: the corpus."),
    ] = None,
    run: options.RunNames = None,
    terms: TermLists = None,
    output: options.OutputPath = None,
    span_format: Annotated[
        SpanFormat | None,
        typer.Option(
            "--format", help="Default: by the file's ending, text in colour on a terminal, or else jsonl."
        ),
    ] = None,
    store: Annotated[bool, typer.Option("--store", help="Keep the corpus's spans as `mentions`.")] = False,
    abbreviations: Abbreviations = None,
    workers: Workers = None,
    memory_limit: options.MemoryLimit = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    sections: options.Sections = None,
    text_columns: options.TextColumns = None,
    id_column: options.IdColumn = None,
    skip_bad: options.SkipBad = False,
) -> None:
    """Find a lexicon's terms in files, or in the corpus."""
    from lexdb.read.corpus import CorpusReader, ReadOptions
    from lexdb.tag import lexicons, tagging

    if store and (paths or terms):
        raise lexdb.UsageError(
            "--store keeps a run's spans in the corpus itself. Leave out PATH and --terms."
        )
    reading = ReadOptions(
        input_format=input_format,
        encoding=encoding,
        sections=sections or (),
        text_columns=text_columns or (),
        id_column=id_column,
        skip_bad=skip_bad,
    )
    if not paths and reading != ReadOptions(encoding=encoding if terms else None):
        raise lexdb.UsageError(
            "The options for reading files need a PATH. The corpus is tagged as it is stored."
        )
    chosen_format = format_for(span_format, output)
    with lexdb.connect(db, read_only=not store, memory_limit=memory_limit) as database:
        source = chosen_source(database, run, terms, encoding)
        for each in lexicons.runs_of(source) if store else ():
            with progress_bar() as bar:
                bar.add_task("Tagging", total=None, detail="")
                count = tagging.store_mentions(each, abbreviations=abbreviations, workers=workers)
            say(f"Stored {counted(count, 'span')} of run {each.name} in mentions.")
        if store and not (output or span_format):
            return
        reader = (
            CorpusReader(paths, reading, exclude=database.own_files(), offers_skipping=True)
            if paths
            else None
        )
        matcher = lexicons.matcher_for(source, abbreviations=abbreviations)
        batches = tagging.record_batches(reader) if reader else tagging.corpus_batches(database)
        tagged = _counting(tagging.tag_batches(matcher, batches, workers=workers), is_shown=bool(output))
        lists = [part for spec in terms or () for part in (spec, spec.partition("=")[2]) if part]
        _write(tagged, chosen_format, matcher.classes, output, database, [*(paths or ()), *lists])
    if reader:
        _print_skipped(reader)


def chosen_source(
    database: "lexdb.Database", runs: list[str] | None, terms: list[str] | None, encoding: str | None
) -> "Source":
    from lexdb.read.terms import read_term_lists

    if runs and terms:
        raise lexdb.UsageError("Give --run or --terms, not both.")
    return read_term_lists(terms, encoding=encoding) if terms else options.chosen_runs(database, runs)


def format_for(asked: SpanFormat | None, output: Path | None) -> SpanFormat:
    if asked is SpanFormat.brat and not output:
        raise lexdb.UsageError("brat is two files a document. Name a folder for them with -o.")
    if asked is SpanFormat.text and output:
        raise lexdb.UsageError("--format text is for reading on a terminal. For a file, choose another.")
    if output and not asked and output.suffix.lower() in _OTHER_ENDINGS:
        raise lexdb.UsageError(
            f"This command does not write {output.suffix} files. End the name in .jsonl, .csv or .pubtator, "
            "or give --format brat and a folder."
        )
    if output:
        return asked or {".csv": SpanFormat.csv, ".pubtator": SpanFormat.pubtator}.get(
            output.suffix.lower(), SpanFormat.jsonl
        )
    return asked or (SpanFormat.text if sys.stdout.isatty() else SpanFormat.jsonl)


@contextmanager
def output_stream(
    output: Path | None, database: "lexdb.Database", inputs: Iterable[str] = (), *, replace: bool = True
) -> Iterator[BinaryIO]:
    from lexdb.write.output import output_file

    if output is None:
        yield data_stream()
    else:
        with (
            output_file(output, store=database, inputs=inputs, replace=replace) as draft,
            draft.open("wb") as stream,
        ):
            yield stream


def _write(
    tagged: "Iterable[Tagged]",
    span_format: SpanFormat,
    classes: list[str],
    output: Path | None,
    database: "lexdb.Database",
    inputs: list[str],
) -> None:
    from lexdb.write import spans

    if span_format is SpanFormat.text:
        _show(spans.documents_of(tagged), classes)
    elif output and span_format is SpanFormat.brat:
        spans.write_brat(spans.documents_of(tagged), output)
    else:
        with output_stream(output, database, inputs) as stream:
            spans.write_spans(tagged, stream, span_format)


def _counting(batches: "Iterable[Tagged]", *, is_shown: bool) -> "Iterator[Tagged]":
    """A bar would garble output to the same terminal, so only output to a file has one."""
    if not is_shown:
        yield from batches
        return
    documents = spans = 0
    detail = "no documents"
    with progress_bar() as bar:
        task = bar.add_task("Tagging", total=None, detail="")
        for tagged in batches:
            documents, spans = documents + len(tagged.batch.texts), spans + len(tagged.spans)
            detail = f"{counted(spans, 'span')} in {counted(documents, 'document')}"
            bar.update(task, detail=detail)
            yield tagged
    say(f"Found {detail}.")


def _show(documents: "Iterable[Document]", classes: list[str]) -> None:
    """Brackets and class names stand beside the colour, for those who cannot see it."""
    colours = dict(zip(classes, cycle(_COLOURS)))
    for document in documents:
        shown, done = Text(), 0
        for start, end, label in document.spans:
            shown.append_text(plain(document.text[done:start]))
            shown.append_text(plain(f"[{document.text[start:end]}]", f"bold {colours[label]}"))
            shown.append_text(plain(label, f"dim {colours[label]}"))
            done = end
        shown.append_text(plain(document.text[done:].rstrip() + "\n"))
        out.print(plain(document.name, "bold underline"), shown, sep="\n", soft_wrap=True)


def _print_skipped(reader: "CorpusReader") -> None:
    if reader.empty_records:
        say(f"Left out for having no text: {counted(reader.empty_records, 'document')}.")
    if reader.bad_records:
        warn(f"Skipped {counted(reader.bad_records, 'malformed record')}, among them:")
        say("\n".join(f"  {message}" for message in reader.bad_record_messages))
    print_refused(reader.refused)
