"""The suggest, explain and search commands."""

from collections import defaultdict
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

import lexdb

from . import options
from .console import counted, data_stream, out, plain, print_rows, print_table, say, warn
from .querying import ResultFormat
from .reviewing import print_lines

if TYPE_CHECKING:
    import pyarrow as pa

    from lexdb.curate.explanation import Explanation

app = typer.Typer()
_ROWS_SHOWN = 20
_TERMS_A_ROW = 5
_SENTENCE_SHOWN = 240  # characters: a patent's sentence can fill pages
_TYPED_CLASS = "SEEDS"


class Unit(StrEnum):
    document = "document"
    sentence = "sentence"
    term = "term"


@app.command(epilog="Example: lexdb suggest patents.duckdb copper nickel zinc")
def suggest(
    db: options.DatabasePath,
    terms: Annotated[
        list[str] | None, typer.Argument(metavar="[TERM]...", help="Seeds of one class.")
    ] = None,
    seeds: Annotated[
        list[str] | None, typer.Option(metavar="[CLASS=]PATH", help="A file or folder of seeds; repeatable.")
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="Groups, or next seeds a class.")] = 15,
    encoding: options.Encoding = None,
) -> None:
    """Propose groups of seeds or, given some seeds, check them and propose more."""
    if terms and seeds:
        raise lexdb.UsageError("Give seeds as terms or with --seeds, not both.")
    with lexdb.connect(db, read_only=True) as database:
        given = {_TYPED_CLASS: terms} if terms else seeds or None
        found = database.suggest(given, limit=limit, encoding=encoding)
    if given is None:
        groups = defaultdict(list)
        for row in found.groups.to_pylist():
            groups[row["group"]].append(row["term"])
        print_rows(["group", "terms"], [(number, "; ".join(group)) for number, group in groups.items()])
        if not groups:
            warn("The corpus has too few coordinations to form a group. Ingest more text.")
        return
    hidden = ["class"] if terms else []
    print_table(found.terms.drop_columns(hidden), title="Next seeds")
    if found.doubts:
        out.print()
        print_table(found.doubts.drop_columns(hidden), title="Seeds to check")
    else:
        say("No seed looks ambiguous or out of place.")


@app.command(epilog="Example: lexdb explain patents.duckdb 'citric acid'")
def explain(
    db: options.DatabasePath,
    term: Annotated[str, typer.Argument(metavar="TERM", help="Any term, learned or not.")],
    run: options.RunName = None,
    patterns: Annotated[int, typer.Option(metavar="N", min=0, help="Patterns to show a class.")] = 8,
    lines: Annotated[int, typer.Option(metavar="N", min=0, help="Lines of the corpus to show.")] = 5,
) -> None:
    """Say when and why a term was learned, or why it was not."""
    with lexdb.connect(db, read_only=True) as database:
        found = options.chosen_run(database, run).explain(term, patterns=patterns, lines=lines)
    if not found.has_all_patterns:
        warn("The run's patterns went with the last ingest. Coordinations stand in until it grows again.")
    _print_explanation(found)


def _print_explanation(found: "Explanation") -> None:
    out.print(plain(found.term, "bold") + plain(f"  (frequency {found.frequency:,})"), soft_wrap=True)
    for verdict in found.verdicts:
        out.print(plain(f"{verdict.class_name}: {verdict.reason}"), soft_wrap=True)
    if found.near:
        out.print(plain(f"Near spellings: {', '.join(found.near)}."), soft_wrap=True)
    # A term that has a class needs no case made for the others.
    is_placed = found.verdicts[0].rank is not None
    for name in (verdict.class_name for verdict in found.verdicts[: 1 if is_placed else None]):
        if vouchers := [row["term"] for row in found.vouchers.to_pylist() if row["class"] == name]:
            heading = f"Vouched for in {name} by" if is_placed else f"Nearest in {name}"
            out.print(plain(f"\n{heading}: ", "bold") + plain(", ".join(vouchers)), soft_wrap=True)
        if evidence := [
            (row["kind"], row["pattern"], f"{row['known']:,} of {row['size']:,}", row["vouchers"])
            for row in found.evidence.to_pylist()
            if row["class"] == name
        ]:
            print_rows(["kind", "pattern", "in class", "such as"], evidence)
    if found.lines:
        out.print(plain("\nIn the corpus", "bold"))
        print_lines(found.lines)


@app.command(epilog="Example: lexdb search patents.duckdb --class SUBSTANCE --by sentence --term borax")
def search(
    db: options.DatabasePath,
    class_name: Annotated[str, typer.Option("--class", metavar="CLASS", help="The class to find.")],
    by: Annotated[
        Unit | None, typer.Option(help="What a row is. Default: documents and, in a table, terms too.")
    ] = None,
    term: Annotated[
        list[str] | None,
        typer.Option("--term", metavar="TERM", help="Only this term of the class; repeatable."),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help=f"Rows. Default: {_ROWS_SHOWN} in a table, or else all."),
    ] = None,
    result_format: Annotated[ResultFormat, typer.Option("--format")] = ResultFormat.table,
    run: options.RunName = None,
) -> None:
    """Find the documents or sentences that mention a class, with counts per term."""
    is_table = result_format is ResultFormat.table
    limit = limit or (_ROWS_SHOWN if is_table else None)
    with lexdb.connect(db, read_only=True) as database:
        found = options.chosen_run(database, run).search(class_name, terms=term or ())
        rows = getattr(found, f"{by or Unit.document}s")(limit)
        if not is_table:
            _write(rows, result_format)
        else:
            _print_found(rows)
            if by is None:
                out.print()
                _print_found(found.terms(limit))
    terms, documents = (len(found.mentions[name].unique()) for name in ("term", "document_id"))
    say(
        f"{found.class_name}: {counted(len(found.mentions), 'mention')} of {counted(terms, 'term')} "
        f"in {counted(documents, 'document')}."
    )
    if is_table and limit and limit <= max(len(rows), terms if by is None else 0):
        say(f"A table shows {limit:,} rows at most: raise --limit, or use --format csv for all.", "dim")


def _print_found(table: "pa.Table") -> None:
    rows = table.to_pylist()
    for row in rows:
        if len(row.get("terms", ())) > _TERMS_A_ROW:
            row["terms"][_TERMS_A_ROW:] = ["…"]
        if "text" in row:
            row["text"] = _around(row["text"], row["first_mention"] - row["start"])
    hidden = {"document_id", "start", "end", "first_mention"}
    if not any(row.get("title") for row in rows):
        hidden.add("title")
    columns = [name for name in table.column_names if name not in hidden]
    print_rows(columns, [[row[name] for name in columns] for row in rows])


def _around(text: str, place: int) -> str:
    start = max(min(place - _SENTENCE_SHOWN // 2, len(text) - _SENTENCE_SHOWN), 0)
    end = start + _SENTENCE_SHOWN
    return "…" * (start > 0) + " ".join(text[start:end].split()) + "…" * (end < len(text))


def _write(table: "pa.Table", result_format: ResultFormat) -> None:
    import pyarrow.compute as pc

    from lexdb.write.tables import write_csv, write_json

    if result_format is ResultFormat.json:
        write_json(table, data_stream())
        return
    if "terms" in table.column_names:
        table = table.set_column(
            table.column_names.index("terms"), "terms", pc.binary_join(table["terms"], "; ")
        )
    write_csv(table, data_stream())
