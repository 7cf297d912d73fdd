"""The export, patterns and report commands."""

import sys
from typing import Annotated

import typer

import lexdb

from . import options
from .console import counted, say

app = typer.Typer()


@app.command(epilog="Example: lexdb export patents.duckdb -o lexicon.csv")
def export(
    db: options.DatabasePath,
    run: options.RunNames = None,
    class_name: options.ClassName = None,
    output: options.OutputPath = None,
    output_format: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="csv, excel, tsv, json, jsonl, parquet, txt, spacy, gate or skos. "
            "Default: by the file's ending, or csv.",
        ),
    ] = None,
    size: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Only the first N learned terms a class.")
    ] = None,
    base_iri: Annotated[
        str, typer.Option(metavar="IRI", help="What the IRIs of SKOS concepts start with.")
    ] = "urn:lexdb:",
) -> None:
    """Write a lexicon for other tools."""
    from lexdb.write import exports

    _refuse_binary_on_terminal(output_format, output)
    with lexdb.connect(db, read_only=True) as database:
        terms = exports.export(
            options.chosen_runs(database, run),
            output or sys.stdout.buffer,
            format=output_format,
            class_name=class_name,
            size=size,
            base_iri=base_iri,
        )
    if output:
        say(f"Wrote {counted(terms, 'term')} to {output}.")


def _refuse_binary_on_terminal(output_format: str | None, output: options.OutputPath) -> None:
    if (output_format or "").lower() == "parquet" and not output and sys.stdout.isatty():
        raise lexdb.UsageError("Parquet is not text. Name a file with -o.")
