"""The lexdb command."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Annotated

import typer

from lexdb.errors import LexdbError

from . import corpus, corroboration, curation, demo, evaluation, exports, learning, querying, tagger, tagging
from .console import say, warn

_OBJECTS_BETWEEN_COLLECTIONS = 100_000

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
    _skip_idle_work()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    interruptions = _note_ctrl_c()
    try:
        app(prog_name="lexdb")
    except BaseException as error:
        # Libraries turn Ctrl-C into errors of their own, above all while they load.
        if interruptions and not (isinstance(error, SystemExit) and not error.code):
            warn("Interrupted. Committed work is kept: the same command finishes the job.")
            sys.exit(128 + signal.SIGINT)
        if not isinstance(error, LexdbError | OSError):
            raise
        say(f"Error: {error}", "red")
        if isinstance(error, OSError):  # Python would try the failed output once more as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _skip_idle_work() -> None:
    """The process is ours, so it can do without what a library must leave alone."""
    # The tagger's matrices are too small for threads, which would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports, term lists and spans make many objects, and next to no cycles for the collector to find.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _note_ctrl_c() -> list[int]:
    """A list that gets an item at the first Ctrl-C. A second ends the process at once, which is safe too."""
    interruptions: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        interruptions.append(number)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    return interruptions
