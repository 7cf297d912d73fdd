"""Arguments that several commands share, and what follows from them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .console import say

if TYPE_CHECKING:
    from lexdb import Database, Run

DatabasePath = Annotated[Path, typer.Argument(metavar="DB", help="The lexdb database.", show_default=False)]
RunName = Annotated[
    str | None, typer.Option("--run", metavar="NAME", help="The run. Default: the last worked on.")
]
RunNames = Annotated[
    list[str] | None,
    typer.Option("--run", metavar="NAME", help="A run; repeatable. Default: the last worked on."),
]
ClassName = Annotated[str | None, typer.Option("--class", metavar="CLASS", help="Only this class.")]
OutputPath = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
]
MemoryLimit = Annotated[
    str | None,
    typer.Option(metavar="SIZE", help="DuckDB's memory limit, such as 2GB. Beyond it, work spills to disk."),
]

_READING = "Reading files"
InputFormat = Annotated[
    str | None,
    typer.Option(metavar="FORMAT", help="Skip recognition and read as this.", rich_help_panel=_READING),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="Of text files, if not UTF-8: utf-16, cp1252.", rich_help_panel=_READING
    ),
]
Sections = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAMES",
        help="Only these: title, abstract, description, body, claims.",
        rich_help_panel=_READING,
    ),
]
TextColumns = Annotated[
    list[str] | None,
    typer.Option(
        "--text-column", metavar="NAME", help="A column of text; repeatable.", rich_help_panel=_READING
    ),
]
IdColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of ids.", rich_help_panel=_READING)
]
SkipBad = Annotated[
    bool, typer.Option("--skip-bad", help="Count malformed records and go on.", rich_help_panel=_READING)
]


def chosen_runs(database: "Database", names: list[str] | None) -> "list[Run]":
    """The named runs. Without names, the last worked on, which the user is told of."""
    if names:
        return [database.run(name) for name in dict.fromkeys(names)]
    run = database.run()
    say(f"Run: {run.name}", "dim")
    for class_name, other in run.classes_elsewhere().items():
        say(f"Class {class_name} is not in it: use --run {other}", "dim")
    return [run]


def chosen_run(database: "Database", name: str | None) -> "Run":
    return chosen_runs(database, None if name is None else [name])[0]


def assignments(pairs: list[str] | None, option: str, shape: str) -> dict[str, str]:
    """Repeated NAME=VALUE options."""
    for pair in pairs or ():
        if "=" not in pair:
            raise typer.BadParameter(f"{pair!r} is not of the form {shape}.", param_hint=option)
    return {name.strip(): value.strip() for name, _, value in (pair.partition("=") for pair in pairs or ())}
