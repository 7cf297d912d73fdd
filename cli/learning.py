"""The bootstrap and runs commands."""

import re
import shlex
import sys
import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import lexdb

from . import options
from .console import counted, err, out, plain, print_rows, print_table, progress_bar, say, warn

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

    from lexdb.learn import Event

app = typer.Typer()
_NOTES_SHOWN = 10
_SECONDS_BETWEEN_LINES = 10  # of progress, where there is no terminal for a bar


@app.command(epilog="Example: lexdb bootstrap patents.duckdb --seeds SUBSTANCE=metals.txt --size 5000")
def bootstrap(
    db: options.DatabasePath,
    seeds: Annotated[
        list[str] | None, typer.Option(metavar="[CLASS=]PATH", help="A file or folder of seeds; repeatable.")
    ] = None,
    run: Annotated[str | None, typer.Option(metavar="NAME", help="The run to start or continue.")] = None,
    from_run: Annotated[
        str | None, typer.Option("--from", metavar="RUN", help="Start from this run's lexicon.")
    ] = None,
    size: Annotated[
        list[str] | None, typer.Option(metavar="[CLASS=]N", help="Learned terms a class, in all.")
    ] = None,
    iterations: Annotated[int | None, typer.Option(metavar="N", help="Iterations, in all.")] = None,
    method: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="ensemble (the default), basilisk-c, basilisk-g or basilisk-ls."),
    ] = None,
    growth: Annotated[
        float | None, typer.Option(metavar="G", help="Add max(5, G * terms learned) an iteration.")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A method's setting; repeatable.")
    ] = None,
    negative: Annotated[
        list[str] | None, typer.Option(metavar="[CLASS=]PATH", help="Terms to reject; repeatable.")
    ] = None,
    corroborate_every: Annotated[
        int | None, typer.Option(metavar="K", help="Vet candidates by PMI every K iterations.")
    ] = None,
    reference: Annotated[
        Path | None, typer.Option(metavar="DB", help="The corpus to vet in. Default: this one.")
    ] = None,
    encoding: options.Encoding = None,
    memory_limit: options.MemoryLimit = None,
) -> None:
    """Grow a lexicon from seeds, or continue a run."""
    started = time.perf_counter()
    with lexdb.connect(db, memory_limit=memory_limit) as database:
        with progress_bar() as bar:
            learned = database.bootstrap(
                seeds or None,
                run=run,
                from_run=from_run,
                method=method,
                size=_sizes(size),
                iterations=iterations,
                growth=growth,
                settings=options.assignments(settings, "--set", "NAME=VALUE"),
                negative=negative or None,
                encoding=encoding,
                corroborate_every=corroborate_every,
                reference=reference,
                progress=_Narrator(bar, _sizes(size) or {}),
            )
        print_outcome(learned)
    say(
        f"Took {time.perf_counter() - started:.1f} s. See the terms: lexdb export {shlex.quote(str(db))}",
        "dim",
    )


def _sizes(typed: list[str] | None) -> dict[str, int] | None:
    sizes = {}
    for size in typed or ():
        class_name, _, number = size.rpartition("=")
        if not number.strip().isdecimal():
            raise typer.BadParameter(f"{size!r} is not of the form N or CLASS=N.", param_hint="--size")
        sizes[class_name.strip() or "*"] = int(number)
    return sizes or None


class _Narrator:
    """Tells of doubtful seeds, then shows each class growing."""

    def __init__(self, bar: "Progress", sizes: dict[str, int]) -> None:
        self._bar, self._sizes = bar, sizes
        self._tasks: dict[str, TaskID] = {}
        self._last_lines: dict[str, float] = {}
        self._notes = 0

    def __call__(self, event: "Event") -> None:
        from lexdb.bootstrap.loop import Growth
        from lexdb.bootstrap.seeds import SeedNote

        if isinstance(event, SeedNote) and event.is_rejected:
            warn(f"{event.class_name} seed {event.typed!r} is left out as rejected. See: lexdb undecide")
        elif isinstance(event, SeedNote):
            self._notes += 1
            if self._notes <= _NOTES_SHOWN:
                near = f" Near spellings: {', '.join(event.near)}." if event.near else ""
                fate = (
                    f"is taken as {event.taken_as!r}"
                    if event.taken_as
                    else "is not in the corpus, and stays in the lexicon"
                )
                warn(f"{event.class_name} seed {event.typed!r} {fate}.{near}")
        elif isinstance(event, Growth):
            coherence = "" if event.coherence is None else f", coherence {event.coherence:.2f}"
            detail = f"{counted(event.learned, 'term')}{coherence}: {', '.join(event.newest)}"
            self._bar.update(self._tasks[event.class_name], completed=event.learned, detail=plain(detail))
            now = time.monotonic()
            if not err.is_terminal and now >= self._last_lines.get(event.class_name, 0):
                self._last_lines[event.class_name] = now + _SECONDS_BETWEEN_LINES
                say(f"{event.class_name}, iteration {event.iteration}, {detail}")
        else:
            if self._notes > _NOTES_SHOWN:
                more = self._notes - _NOTES_SHOWN
                warn(f"{more:,} more seeds are absent or recased. Absent ones have frequency 0.")
            say(f"Run: {event.name} ({event.method})")
            for name in event.classes:
                total = self._sizes.get(name, self._sizes.get("*"))
                self._tasks[name] = self._bar.add_task(
                    plain(name).plain, total=total, detail="finding patterns"
                )


def print_outcome(run: "lexdb.Run") -> None:
    sizes = run.sizes()
    for name, reason in run.stop_reasons.items():
        say(f"{name}: {counted(sizes[name], 'term')} learned. It {reason}.")


@app.command(epilog="Example: lexdb runs patents.duckdb --show ensemble")
def runs(
    db: options.DatabasePath,
    show: Annotated[
        str | None, typer.Option(metavar="NAME", help="Say why this run stopped, and list its iterations.")
    ] = None,
    delete: Annotated[
        str | None, typer.Option(metavar="NAME", help="Delete this run. Decisions stay.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Delete without asking.")] = False,
) -> None:
    """List the runs, look into one, or delete one."""
    with lexdb.connect(db, read_only=delete is None) as database:
        if delete is not None:
            terms = counted(sum(database.run(delete).sizes().values()), "learned term")
            if not yes:
                confirm(f"Delete run {delete!r} with its {terms}?")
            database.delete_run(delete)
            say(f"Deleted run {delete!r}.")
        elif show is not None:
            _show(database.run(show))
        else:
            _list(database)


def _list(database: "lexdb.Database") -> None:
    rows = []
    for row in database.runs().to_pylist():
        run = database.run(row["run"])
        sizes = run.sizes()
        for name, reason in run.stop_reasons.items():
            state = re.split("[:;]", reason)[0].removeprefix("was ")
            rows.append(["*" * row["is_current"], run.name, row["method"], name, sizes[name], state])
    if rows:
        print_rows(["", "run", "method", "class", "learned", "state"], rows)
    else:
        say("There are no runs yet. Start one: lexdb bootstrap DB --seeds FILE")


def _show(run: "lexdb.Run") -> None:
    """A re-ranked run has no iterations of its own, so it shows those that learned its terms."""
    from lexdb.curate.lineage import lineage, reranking_rule

    chain = lineage(run)
    for each in chain:
        seeds = Counter(row["class"] for row in each.lexicon(size=0).to_pylist() if row["origin"] == "seed")
        sizes, rule = each.sizes(), reranking_rule(each)
        print_rows(
            ["class", "seeds", "learned", "state"],
            [[name, seeds[name], sizes[name], reason] for name, reason in each.stop_reasons.items()],
            title=f"Run {each.name}: {rule or each.method}",
        )
        out.print()
    if iterations := chain[-1].iterations():
        print_table(iterations.drop_columns("best_patterns"), title=f"Iterations of {chain[-1].name}")
    elif reranking_rule(chain[-1]):
        say("The iterations went with the run that was re-ranked, which has been deleted.")
    else:
        say("There are no iterations yet.")


def confirm(question: str) -> None:
    say(f"{question} [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise lexdb.UsageError("Nothing was changed. Answer y, or pass --yes.")
