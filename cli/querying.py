"""The info and sql commands."""

import json
from enum import StrEnum
from typing import Annotated

import typer

import lexdb

from . import options
from .console import data_stream, print_rows, print_table, warn

app = typer.Typer()
_TABLE_ROWS = 1000


class ResultFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


@app.command(epilog="Example: lexdb info patents.duckdb")
def info(
    db: options.DatabasePath, as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False
) -> None:
    """Count what a database holds."""
    with lexdb.connect(db, read_only=True) as database:
        _warn_if_unfinished(database)
        facts = database.info()
    if as_json:
        print(json.dumps(facts))
    else:
        del facts["is_ingest_finished"]
        print_rows(
            [db.name, ""], [(name.replace("_", " "), f"{number:>14,}") for name, number in facts.items()]
        )


@app.command(epilog="Example: lexdb sql patents.duckdb 'select * from terms limit 10'")
def sql(
    db: options.DatabasePath,
    query: Annotated[str, typer.Argument(help="One read-only query.")],
    result_format: Annotated[
        ResultFormat, typer.Option("--format", help="json is an array of objects.")
    ] = ResultFormat.table,
) -> None:
    """Query a database."""
    from lexdb.write.tables import write_csv, write_json

    with lexdb.connect(db, read_only=True) as database:
        _warn_if_unfinished(database)
        result = database.sql(query)
    if result_format is ResultFormat.csv:
        write_csv(result, data_stream())
    elif result_format is ResultFormat.json:
        write_json(result, data_stream())
    else:
        print_table(result.slice(0, _TABLE_ROWS))
        if len(result) > _TABLE_ROWS:
            warn(f"These are the first {_TABLE_ROWS:,} of {len(result):,} rows. Use --format csv for all.")


def _warn_if_unfinished(database: "lexdb.Database") -> None:
    try:
        database.require_finished_ingest()
    except lexdb.DatabaseError as error:
        warn(f"{error} Until then, terms and coordinations are out of date.")
