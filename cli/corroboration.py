"""The rerank command."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import lexdb

from . import options
from .console import counted, err, plain, progress_bar, say, warn

if TYPE_CHECKING:
    from rich.progress import Progress

    from lexdb.corroborate.web import Requests, Web
    from lexdb.runs import RunHandle

app = typer.Typer()
_BEST_SHOWN = 8
_SECONDS_BETWEEN_LINES = 10  # of progress, where there is no terminal for a bar


def _web_option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel="With --web")


@app.command(epilog="Example: lexdb rerank news.duckdb --by max-seed --reference wikipedia.duckdb")
def rerank(
    db: options.DatabasePath,
    run: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Default: the last worked on, or the run that it re-ranks."),
    ] = None,
    by: Annotated[
        str, typer.Option(metavar="SCORE", help="max-seed, avg-seed, median-seed or hypernym.")
    ] = "max-seed",
    hypernym: Annotated[
        list[str] | None, typer.Option(metavar="CLASS=WORD", help="Repeatable. Default: the class's name.")
    ] = None,
    reference: Annotated[
        Path | None, typer.Option(metavar="DB", help="The corpus to count in. Default: this one.")
    ] = None,
    web: Annotated[
        bool, typer.Option("--web", help="Count with the infini-gram API, which is sent your terms.")
    ] = False,
    top: Annotated[int | None, typer.Option(metavar="N", help="Keep so many learned terms a class.")] = None,
    threshold: Annotated[
        float | None, typer.Option(metavar="PMI", help="Drop terms that score less.")
    ] = None,
    smooth: Annotated[bool, typer.Option(help="Allow for sparse counts.")] = True,
    into: Annotated[str | None, typer.Option(metavar="NAME", help="The new run's name.")] = None,
    memory_limit: options.MemoryLimit = None,
    endpoint: Annotated[str | None, _web_option("URL", "Another server of the API.")] = None,
    index: Annotated[str | None, _web_option("NAME", "The corpus. Default: v4_dolma-v1_7_llama.")] = None,
    max_requests: Annotated[int | None, _web_option("N", "Refuse a larger job. Default: 20000.")] = None,
    most_seeds: Annotated[int | None, _web_option("N", "Sample so many seeds a class. Default: 20.")] = None,
) -> None:
    """Re-rank or filter a lexicon by PMI in a corpus or on the web, as a new run."""
    from lexdb.corroborate import reranking

    with lexdb.connect(db, memory_limit=memory_limit) as database, progress_bar() as bar:
        service = _service(
            web, bar, endpoint=endpoint, index=index, max_requests=max_requests, most_seeds=most_seeds
        )
        if run is None:
            run = reranking.original(database.run()).name
            say(f"Run: {run}", "dim")
        reranked = reranking.rerank(
            database.run(run),
            by=by,
            hypernyms=options.assignments(hypernym, "--hypernym", "CLASS=WORD"),
            reference=reference,
            web=service,
            top=top,
            threshold=threshold,
            smooth=smooth,
            into=into,
        )
        _print_outcome(reranked, reranking.original(reranked))
    say(f"The result is run {reranked.name}. See the terms: lexdb export {db}")


def _service(is_asked: bool, bar: "Progress", **settings: Any) -> "Web | None":
    given = {name: value for name, value in settings.items() if value is not None}
    if not is_asked:
        if given:
            raise lexdb.UsageError(f"--{min(given).replace('_', '-')} is for --web. Give both, or neither.")
        return None
    from lexdb.corroborate.web import Web

    task = bar.add_task("Requests", total=None, detail="")
    next_line = time.monotonic() + _SECONDS_BETWEEN_LINES

    def report(requests: "Requests") -> None:
        nonlocal next_line
        detail = f"{requests.done:,} of up to {counted(requests.at_most, 'request')}"
        bar.update(task, completed=requests.done, total=requests.at_most, detail=plain(detail))
        if not requests.done:
            estimate = f"Sending up to {counted(requests.at_most, 'request')} to {service.endpoint}"
            say(f"{estimate}, with up to {counted(service.most_seeds, 'seed')} a class.")
        elif not err.is_terminal and time.monotonic() >= next_line:
            next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
            say(detail)

    service = Web(progress=report, **given)
    return service


def _print_outcome(reranked: "RunHandle", parent: "RunHandle") -> None:
    from lexdb.corroborate.hits import NOT_FOUND

    for name, size in parent.sizes().items():
        kept = [row for row in reranked.lexicon(name).to_pylist() if row["score"] is not None]
        found = [row for row in kept if row["score"] > NOT_FOUND]
        summary = f"{name}: kept {len(kept):,} of {counted(size, 'term')}"
        if found:
            best = ", ".join(row["term"] for row in found[:_BEST_SHOWN])
            scores = f"{found[0]['score']:.1f} to {found[-1]['score']:.1f}"
            say(f"{summary}; {len(found):,} have hits, scoring {scores}: {best}")
        elif kept:
            mend = f"--hypernym {name}=WORD" if reranked.settings["hypernyms"] else "--by"
            warn(
                f"{summary}, in the same order: too few hits to score any. Try another {mend} or --reference."
            )
        else:
            warn(f"{summary}.{' Try a lower --threshold.' if size else ''}")
