"""The export, patterns and report commands."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import lexdb

from . import options
from .console import counted, data_stream, print_table, say, warn

app = typer.Typer()
_PATTERNS_SHOWN = 20


def _format_option(default: str, others: str) -> Any:
    choices = f"{default}, {others}. Default: by the file's ending, or {default}."
    return typer.Option("--format", metavar="FORMAT", help=choices)


LexiconFormat = Annotated[
    str | None, _format_option("csv", "excel, tsv, json, jsonl, parquet, txt, spacy, gate or skos")
]
PatternFormat = Annotated[str | None, _format_option("table", "csv, excel, tsv, json, jsonl or parquet")]


@app.command(epilog="Example: lexdb export patents.duckdb -o lexicon.csv")
def export(
    db: options.DatabasePath,
    run: options.RunNames = None,
    class_name: options.ClassName = None,
    output: options.OutputPath = None,
    output_format: LexiconFormat = None,
    size: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Only the first N learned terms a class.")
    ] = None,
    base_iri: Annotated[
        str, typer.Option(metavar="IRI", help="What the IRIs of SKOS concepts start with.")
    ] = "urn:lexdb:",
    memory_limit: options.MemoryLimit = None,
) -> None:
    """Write a lexicon for other tools."""
    from lexdb.write import exports

    _refuse_binary_on_terminal(output_format, output)
    with lexdb.connect(db, read_only=True, memory_limit=memory_limit) as database:
        terms = exports.export(
            options.chosen_runs(database, run),
            output or data_stream(),
            format=output_format,
            class_name=class_name,
            size=size,
            base_iri=base_iri,
        )
    if output:
        say(f"Wrote {counted(terms, 'term')} to {output}.")


@app.command(epilog="Example: lexdb patterns patents.duckdb -o patterns.csv")
def patterns(
    db: options.DatabasePath,
    run: options.RunName = None,
    class_name: options.ClassName = None,
    output: options.OutputPath = None,
    output_format: PatternFormat = None,
    limit: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, help=f"The best N a class. Default: {_PATTERNS_SHOWN} in a table, else all."
        ),
    ] = None,
) -> None:
    """List the patterns that a run has learned."""
    from lexdb.write.exports import export_table
    from lexdb.write.patterns import patterns as learned_patterns

    _refuse_binary_on_terminal(output_format, output)
    with lexdb.connect(db, read_only=True) as database:
        chosen = options.chosen_run(database, run)
        if not output and output_format in (None, "table"):
            best = learned_patterns(chosen, class_name, limit=_PATTERNS_SHOWN if limit is None else limit)
            print_table(best.drop_columns("examples"))
            return
        table = learned_patterns(chosen, class_name, limit=limit)
        export_table(database, table, output or data_stream(), format=output_format)
    if output:
        say(f"Wrote {counted(len(table), 'pattern')} to {output}.")


@app.command(epilog="Example: lexdb report patents.duckdb -o report.html")
def report(
    db: options.DatabasePath,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")],
    run: options.RunName = None,
    gold: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Gold annotations, for a curve of F1 by size.")
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="GOLD_LABEL=CLASS", help="The class that a gold label stands for; repeatable."),
    ] = None,
    documents: Annotated[int, typer.Option(metavar="N", min=0, help="How many documents to show.")] = 20,
) -> None:
    """Write a run's curves, lexicon, evidence and tagged documents as one HTML file."""
    from lexdb.write.report import report as write_report

    labels = options.assignments(label, "--label", "GOLD_LABEL=CLASS")
    with lexdb.connect(db, read_only=True) as database:
        chosen = options.chosen_run(database, run)
        write_report(chosen, output, gold=gold, labels=labels, documents=documents, notify=warn)
    say(f"Wrote {output}. Open it in a browser.")


def _refuse_binary_on_terminal(output_format: str | None, output: options.OutputPath) -> None:
    if (output_format or "").lower() == "parquet" and not output and sys.stdout.isatty():
        raise lexdb.UsageError("Parquet is not text. Name a file with -o.")
