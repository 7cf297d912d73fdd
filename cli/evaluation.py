"""The evaluate, compare, agreement and sample commands."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import lexdb

from . import options
from .console import counted, out, print_rows, print_table, say, warn
from .tagging import Abbreviations, SpanFormat, TermLists, Workers, chosen_source, format_for, output_stream

if TYPE_CHECKING:
    import pyarrow as pa

    from lexdb.read.document import Document

app = typer.Typer()
_GOLD_HELP = "Annotated documents: JSON Lines, PubTator or brat."
_MEASURES = {"precision": "P", "recall": "R", "f1": "F1"}

GoldPath = Annotated[Path, typer.Argument(help=_GOLD_HELP, show_default=False)]
Labels = Annotated[
    list[str] | None,
    typer.Option("--label", metavar="GOLD_LABEL=CLASS", help="What a gold label stands for; repeatable."),
]
Sizes = Annotated[
    str | None, typer.Option("--at", metavar="N,N,...", help="At these numbers of learned terms a class.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command(epilog="Example: lexdb evaluate patents.duckdb gold.jsonl --at 5000,10000")
def evaluate(
    db: options.DatabasePath,
    gold: Annotated[Path | None, typer.Argument(help=_GOLD_HELP, show_default=False)] = None,
    run: options.RunNames = None,
    terms: TermLists = None,
    label: Labels = None,
    at: Sizes = None,
    errors: Annotated[
        int, typer.Option(metavar="N", min=0, help="List so many false positives and misses a class.")
    ] = 10,
    reference_list: Annotated[
        list[str] | None,
        typer.Option(metavar="[CLASS=]PATH", help="Judge the first terms by word lists, not by gold."),
    ] = None,
    abbreviations: Abbreviations = None,
    encoding: options.Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Score a lexicon on gold documents, or against word lists."""
    from lexdb.evaluate import evaluation

    if (gold is None) == (not reference_list):
        raise lexdb.UsageError("Give either a GOLD file or --reference-list PATH to judge the lexicon by.")
    sizes = _sizes(at)
    with lexdb.connect(db, read_only=True) as database:
        if gold is None:
            if terms or label or len(run or ()) > 1:
                raise lexdb.UsageError("--reference-list takes one --run, and no --terms or --label.")
            chosen = options.chosen_runs(database, run)[0]
            _judge_by_lists(chosen, reference_list or [], sizes, encoding, as_json)
            return
        source, documents = chosen_source(database, run, terms, encoding), _gold(gold, encoding)
        shared: dict[str, Any] = {"labels": _labels(label), "abbreviations": abbreviations}
        scores = evaluation.evaluate(source, documents, at=sizes, notify=warn, **shared)
        largest = max(sizes) if sizes else None
        mistakes = evaluation.commonest_errors(source, documents, top=errors, size=largest, **shared)
    if as_json:
        _print_json(scores=scores, errors=mistakes)
    else:
        _print_scores(scores)
        _print_errors(mistakes, "" if largest is None else f" at size {largest:,}")


@app.command(epilog="Example: lexdb compare patents.duckdb gold.jsonl basilisk-g basilisk-c --at 5000,10000")
def compare(
    db: options.DatabasePath,
    gold: GoldPath,
    run_a: Annotated[str, typer.Argument(help="A run.")],
    run_b: Annotated[str, typer.Argument(help="The run to set beside it.")],
    label: Labels = None,
    at: Sizes = None,
    abbreviations: Abbreviations = None,
    encoding: options.Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Score two runs side by side, and mark significant differences."""
    from lexdb.evaluate import comparison

    with lexdb.connect(db, read_only=True) as database:
        scores = comparison.compare(
            database,
            _gold(gold, encoding),
            run_a,
            run_b,
            labels=_labels(label),
            at=_sizes(at),
            abbreviations=abbreviations,
            notify=warn,
        )
    if as_json:
        _print_json(scores=scores)
        return
    columns = {
        f"{name}_{side}": f"{short} {side.upper()}" for name, short in _MEASURES.items() for side in "ab"
    }
    rows = [
        [*_place(row), *(f"{row[column]:.3f}{row[f'{column}_marks']}" for column in columns)]
        for row in _by_class(scores)
    ]
    print_rows(["class", "size", *columns.values()], rows, title=f"A: {run_a}   B: {run_b}")
    say("Significantly higher (p < .05) than: * the size above, † the other run.", "dim")


@app.command(epilog="Example: lexdb agreement first.jsonl second.jsonl")
def agreement(
    gold_a: GoldPath,
    gold_b: GoldPath,
    label: Labels = None,
    encoding: options.Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Cohen's kappa between two annotations of the same documents."""
    from lexdb.evaluate.agreement import agreement

    first, second = _gold(gold_a, encoding), _gold(gold_b, encoding)
    scores = agreement(first, second, labels=_labels(label), notify=warn)
    if as_json:
        _print_json(scores=scores)
    else:
        print_table(scores)


@app.command(epilog="Example: lexdb sample patents.duckdb --size 1000 --format brat -o to-annotate")
def sample(
    db: options.DatabasePath,
    run: options.RunName = None,
    class_name: options.ClassName = None,
    size: Annotated[int, typer.Option(metavar="N", help="Sentences a stratum, or terms a class.")] = 100,
    terms: Annotated[bool, typer.Option("--terms", help="Learned terms as CSV, not sentences.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed draws another sample.")] = 0,
    output: options.OutputPath = None,
    sample_format: Annotated[SpanFormat | None, typer.Option("--format", help="Default: as for tag.")] = None,
    workers: Workers = None,
) -> None:
    """Draw sentences to annotate from documents that are rich in a class, or terms to judge."""
    from lexdb.evaluate import sampling

    if terms and sample_format not in (None, SpanFormat.csv):
        raise lexdb.UsageError("A sample of terms is CSV. Leave out --format.")
    chosen_format = format_for(SpanFormat.csv if terms else sample_format, output)
    with lexdb.connect(db, read_only=True) as database:
        chosen = options.chosen_run(database, run)
        if terms:
            drawn = sampling.sample_terms(chosen, size=size, class_name=class_name, seed=seed)
        else:
            drawn = sampling.sample(chosen, size=size, class_name=class_name, seed=seed, workers=workers)
        _write_sample(drawn, chosen_format, output, database)
    say(f"Drew {counted(len(drawn), 'term' if terms else 'sentence')}.")
    if not terms and len(drawn) < 2 * size:
        say("That is one from each document of the high and medium strata.")


def _gold(path: Path, encoding: str | None) -> "list[Document]":
    from lexdb.evaluate.labels import gold_documents

    return gold_documents(path, encoding, offers_encoding=True)


def _write_sample(
    drawn: "pa.Table", span_format: SpanFormat, output: Path | None, database: "lexdb.Database"
) -> None:
    from lexdb.read.document import Document
    from lexdb.write import spans, tables

    if span_format is SpanFormat.text:
        print_table(drawn.select(["id", "stratum", "text"]))
        return
    documents = (Document(row.pop("id"), row.pop("text"), metadata=row) for row in drawn.to_pylist())
    if output and span_format is SpanFormat.brat:
        spans.write_brat(documents, output)
        return
    with output_stream(output, database, replace=False) as stream:
        if span_format is SpanFormat.csv:
            tables.write_csv(drawn, stream)
        else:
            spans.write_documents(documents, stream, span_format)


def _judge_by_lists(
    run: "lexdb.Run", specs: list[str], sizes: list[int], encoding: str | None, as_json: bool
) -> None:
    from lexdb.evaluate.word_lists import list_accuracy
    from lexdb.read.terms import read_term_lists

    scores = list_accuracy(run, read_term_lists(specs, encoding=encoding), at=sizes, notify=warn)
    if as_json:
        _print_json(scores=scores)
        return
    columns = ["class", "top", "terms", "accuracy", "new_head_terms", "new_head_accuracy"]
    rows = [[row[column] for column in columns] for row in _by_class(scores)]
    print_rows(["class", "top", "terms", "accuracy", "new heads", "accuracy"], rows)


def _sizes(at: str | None) -> list[int]:
    parts = [] if at is None else [part.strip() for part in at.split(",")]
    # "5,000" would otherwise be read as the sizes 5 and 0.
    if not all(part.isdecimal() and len(part) < 10 and part == str(int(part)) for part in parts):
        raise typer.BadParameter(f"{at!r} is not a list of sizes such as 5000,10000.", param_hint="--at")
    return list(map(int, parts))


def _labels(pairs: list[str] | None) -> dict[str, str]:
    return options.assignments(pairs, "--label", "GOLD_LABEL=CLASS")


def _by_class(scores: "pa.Table") -> list[dict[str, Any]]:
    """Each class's rows together. With one class, "overall" would only repeat it."""
    classes = scores["class"].unique().to_pylist()
    rows = scores.to_pylist()
    return [
        row for name in classes[: 1 if len(classes) == 2 else None] for row in rows if row["class"] == name
    ]


def _place(row: dict[str, Any]) -> list[Any]:
    return [row["class"], {None: "all", 0: "seeds"}.get(row["size"], row["size"])]


def _print_scores(scores: "pa.Table") -> None:
    rows = _by_class(scores)
    counts = ["terms", "gold", "tagged"]
    print_rows(
        ["class", "size", *counts, *_MEASURES.values()],
        [[*_place(row), *(row[name] for name in (*counts, *_MEASURES))] for row in rows],
        title="Average: half credit for an overlap",
    )
    out.print()
    columns = [(credit, name) for credit in ("strict", "lenient") for name in _MEASURES]
    print_rows(
        ["class", "size", *(f"{credit}\n{_MEASURES[name]}" for credit, name in columns)],
        [[*_place(row), *(row[f"{credit}_{name}"] for credit, name in columns)] for row in rows],
        title="Strict: no credit. Lenient: full credit",
    )


def _print_errors(mistakes: "pa.Table", where: str) -> None:
    lists: dict[tuple[str, str], list[str]] = {}
    for row in mistakes.to_pylist():
        lists.setdefault((row["class"], row["error"]), []).append(f"{row['text']} ({row['count']:,})")
    if lists:
        out.print()
        rows = [[*kind, texts] for kind, texts in lists.items()]
        print_rows(["class", "error", "text (count)"], rows, title=f"Commonest errors{where}")


def _print_json(**tables: "pa.Table") -> None:
    json.dump({name: table.to_pylist() for name, table in tables.items()}, sys.stdout, ensure_ascii=False)
    print()
