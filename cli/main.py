"""The lexdb command."""

import io
import os
import sys
from typing import Annotated

import typer

from lexdb.errors import LexdbError

from . import corpus, corroboration, curation, demo, evaluation, exports, learning, querying, tagger, tagging
from .console import say

app = typer.Typer(
    help="Grow a semantic lexicon from a technical corpus and a few seed terms. Start with: lexdb demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (
    demo,
    corpus,
    learning,
    querying,
    exports,
    tagging,
    curation,
    evaluation,
    corroboration,
    tagger,
):
    app.add_typer(group.app)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"lexdb {version('lexdb')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(prog_name="lexdb")
    except LexdbError as error:
        say(f"Error: {error}", "red")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {error}", "red")
        # Python would try the failed output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
