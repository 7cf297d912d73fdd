"""The review command, and concordance lines."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import lexdb

from . import options
from .console import counted, err, out, plain, say
from .deciding import advise, warn_of_old_mentions
from .keyboard import pressed_keys

if TYPE_CHECKING:
    from lexdb.curate.concordance import Line
    from lexdb.curate.review import Review

app = typer.Typer()
_ANSWERS = {
    "a": "accepted",
    "y": "accepted",
    "r": "rejected",
    "n": "rejected",
    "s": "undecided",
    " ": "undecided",
}
_OUTCOMES = {
    "accepted": ("Accepted", "green"),
    "rejected": ("Rejected", "red"),
    "undecided": ("Skipped", "dim"),
}
_QUITTING = ("q", "\x04")
_NAME_WIDTH = 14


@app.command(epilog="Example: lexdb review patents.duckdb --class SUBSTANCE")
def review(
    db: options.DatabasePath,
    run: options.RunName = None,
    class_name: options.ClassName = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="Terms to ask about.")] = 200,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the questions to a CSV file instead.")
    ] = None,
) -> None:
    """Accept or reject the most frequent and doubtful terms, a key each."""
    from lexdb.write.output import output_file
    from lexdb.write.tables import write_csv

    if output is None and not sys.stdin.isatty():
        raise lexdb.UsageError(
            "review reads keys from a terminal, and has none. Use `lexdb accept` and `lexdb reject` "
            "in a script, or -o FILE for a spreadsheet."
        )
    with lexdb.connect(db, read_only=output is not None) as database:
        chosen = options.chosen_run(database, run)
        if output is not None:
            with output_file(output, store=database, replace=False) as draft, draft.open("wb") as stream:
                write_csv(sheet := chosen.review_sheet(class_name, limit=limit), stream)
            command = shlex.join(["lexdb", "accept", str(db), "--file", str(output)])
            say(f"Wrote {counted(len(sheet), 'term')}. Fill in the decisions, then: {command}")
            return
        with err.status("Choosing the terms"):
            sitting = chosen.review(class_name, limit=limit)
        if not sitting.length:
            say("There is nothing to review: every term has been decided.")
            return
        try:
            _converse(sitting)
        finally:
            accepted, rejected, skipped = map(sitting.answers.count, _OUTCOMES)
            say(f"\nSaved: {accepted:,} accepted, {rejected:,} rejected, {skipped:,} skipped.")
        if accepted or rejected:
            warn_of_old_mentions(database)
            advise(db, chosen)


def _converse(sitting: "Review") -> None:
    with pressed_keys() as keys:
        _ask(sitting)
        for key in map(str.lower, keys):
            question = sitting.current
            if key == "u" and sitting.answers:
                sitting.undo()
                out.print(plain("Undone", "yellow"))
            elif key in _QUITTING or question is None:
                return
            elif key in _ANSWERS:
                sitting.answer(_ANSWERS[key])
                outcome, style = _OUTCOMES[_ANSWERS[key]]
                out.print(plain(f"{outcome}: {question.term}", style))
            else:
                continue
            _ask(sitting)


def _ask(sitting: "Review") -> None:
    if (question := sitting.current) is None:
        out.print("\nThat was the last. [u]ndo  [q]uit")
        return
    standing = "learned" if question.status == "learned" else "not in the lexicon"
    out.print(
        plain(f"\n{len(sitting.answers) + 1}/{sitting.length}  {question.class_name}?  ")
        + plain(question.term, "bold")
        + plain(f"  ({standing}, {counted(question.uses, 'use')})", "dim")
    )
    print_lines(question.lines)
    out.print(plain("[a]ccept  [r]eject  [s]kip  [u]ndo  [q]uit", "cyan"))


def print_lines(lines: "list[Line]") -> None:
    """The matches stand one below another."""
    for line in lines:
        name, match = plain(line.document, "dim"), plain(line.match, "bold yellow")
        name.truncate(_NAME_WIDTH, overflow="ellipsis", pad=True)
        side = max((out.width - _NAME_WIDTH - 2 - match.cell_len) // 2, 10)
        before, after = plain(line.before).plain[-side:], plain(line.after)
        after.truncate(side)
        out.print(name + plain(" " + before.rjust(side)) + match + after, soft_wrap=True)
