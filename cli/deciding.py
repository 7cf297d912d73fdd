"""The accept, reject, undecide and rewind commands."""

import shlex
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import lexdb

from . import options
from .console import counted, err, say, warn

if TYPE_CHECKING:
    import pyarrow as pa

app = typer.Typer()
_NAMED = 10  # terms in one message
_LIST_SUFFIXES = (".csv", ".tsv", ".txt")


def _add_command(name: str, decision: str, summary: str) -> None:
    @app.command(name, help=summary, epilog=f"Example: lexdb {name} patents.duckdb borax 'citric acid'")
    def decide(
        db: options.DatabasePath,
        terms: Annotated[list[str] | None, typer.Argument(metavar="TERM...", show_default=False)] = None,
        class_name: Annotated[
            str | None, typer.Option("--class", metavar="CLASS", help="Default: the one that has the term.")
        ] = None,
        file: Annotated[
            Path | None,
            typer.Option(metavar="PATH", help="A list of terms, or a CSV with a decision column."),
        ] = None,
        all_rows: Annotated[
            bool, typer.Option("--all", help="Take every row of a table that has no decision column.")
        ] = False,
        reject_missing: Annotated[
            bool,
            typer.Option(
                "--reject-missing", help="Reject the rows deleted from an export.", hidden=name != "accept"
            ),
        ] = False,
        run: options.RunName = None,
        encoding: options.Encoding = None,
    ) -> None:
        if terms and len(terms) == 1 and file is None and terms[0].lower().endswith(_LIST_SUFFIXES):
            file, terms = Path(terms[0]), None
        if bool(terms) == (file is not None):
            raise lexdb.UsageError("Give terms or --file PATH, one or the other.")
        if all_rows and file is None:
            raise lexdb.UsageError("--all goes with --file PATH.")
        if reject_missing and (file is None or name != "accept"):
            raise lexdb.UsageError("--reject-missing goes with: lexdb accept DB --file PATH")
        with lexdb.connect(db) as database:
            if run is None and database.value("select count(*) from stored_runs"):
                run = options.chosen_run(database, None).name
            if file is None:
                _tell(database, getattr(database, name)(terms, class_name=class_name, run=run))
                return
            outcome = database.apply_sheet(
                file,
                decision=decision,
                class_name=class_name,
                run=run,
                all_rows=all_rows,
                reject_missing=reject_missing,
                encoding=encoding,
            )
            _tell(database, outcome.decisions)
            if run is not None and len(outcome.decisions["decision"].unique()) > 1:
                advise(db, database.run(run))
        if outcome.missing and name == "accept":
            warn(
                f"The file lacks {counted(len(outcome.missing), 'term')} of the lexicon: "
                f"{_some(outcome.missing)}. They stay. "
                "If you deleted their rows to reject them, repeat with --reject-missing."
            )


_add_command("accept", "accepted", "Put terms in a class for good, or take back an edited CSV.")
_add_command("reject", "rejected", "Keep terms out of a class for good.")
_add_command("undecide", "undecided", "Withdraw the decisions on terms.")


def _tell(database: "lexdb.Database", outcome: "pa.Table") -> None:
    from lexdb.resolve import near_spellings

    rows = outcome.to_pylist()
    changed = [row for row in rows if row["decision"] != row["previous"]]
    for (decision, name), count in Counter((row["decision"], row["class"]) for row in changed).items():
        terms = [row["term"] for row in changed if (row["decision"], row["class"]) == (decision, name)]
        say(f"{name}: {counted(count, 'term')} {decision}: {_some(terms)}")
    if not changed:
        say("Nothing changed: that was so already.")
        return
    absent = sorted(
        {row["typed"] for row in changed if not row["frequency"] and row["decision"] != "undecided"}
    )
    if absent:
        near = near_spellings(database, absent[:_NAMED])
        hints = "".join(f" Near {typed!r}: {', '.join(terms)}." for typed, terms in sorted(near.items()))
        warn(f"Not a term of the corpus: {_some(absent)}.{hints} `lexdb undecide` withdraws a slip.")
    warn_of_old_mentions(database)


def warn_of_old_mentions(database: "lexdb.Database") -> None:
    if database.value("select count(*) from stored_mentions"):
        warn("The stored mentions are from before this. Renew them: lexdb tag DB --store")


def advise(db: Path, run: "lexdb.Run") -> None:
    """Say how to go on after many decisions."""
    from lexdb.bootstrap.start import METHODS

    with err.status("Weighing the decisions"):
        advised = run.advised_sizes()
    present = run.sizes()
    for name, size in advised.sizes.items():
        if size != present[name]:
            fault = "stopped too early" if size > present[name] else "ran on too far"
            say(f"Your decisions suggest that {name} {fault}: about {size:,} terms, not {present[name]:,}.")
    say("To go on:")
    if advised.rewind_to is not None:
        say(
            "  " + shlex.join(["lexdb", "rewind", str(db), "--run", run.name, "--to", str(advised.rewind_to)])
        )
    command = ["lexdb", "bootstrap", str(db), "--run" if run.method in METHODS else "--from", run.name]
    say("  " + shlex.join([*command, *(f"--size={name}={size}" for name, size in advised.sizes.items())]))


def _some(terms: list[str]) -> str:
    return ", ".join(terms[:_NAMED]) + (", …" if len(terms) > _NAMED else "")


@app.command(epilog="Example: lexdb rewind patents.duckdb --to 12")
def rewind(
    db: options.DatabasePath,
    to: Annotated[int, typer.Option(metavar="ITERATION", help="The last to keep; 0 leaves the seeds.")],
    run: options.RunName = None,
) -> None:
    """Forget what a run learned after an iteration. Decisions stay."""
    with lexdb.connect(db) as database:
        chosen = options.chosen_run(database, run)
        rewound = chosen.rewind(to=to)
        for name, size in chosen.sizes().items():
            say(f"{name}: {counted(rewound.removed[name], 'term')} removed, {size:,} learned ones left.")
    if rewound.dropped_mentions:
        warn("The run's stored mentions went too. Renew them: lexdb tag DB --store")
