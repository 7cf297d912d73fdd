"""Decisions from a file: a list of terms, or a table that was edited in a spreadsheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from lexdb.curate.decisions import ACCEPTED, REJECTED, UNDECIDED, Judgement, current_run, judgements, record
from lexdb.errors import InputError, UsageError
from lexdb.read.terms import Row, read_term_rows
from lexdb.resolve import Resolved
from lexdb.runs import RunHandle
from lexdb.store import Store

_MEANINGS = {
    word: decision
    for decision, words in {
        ACCEPTED: "accept accepted a yes y keep ok true 1",
        REJECTED: "reject rejected r no n drop delete remove false 0",
        UNDECIDED: "undecide undecided",
    }.items()
    for word in words.split()
}
_PASSES = ("", "?", "skip", "s")
_OWN_COLUMNS = {"class", "term", "rank", "score", "iteration", "frequency", "uses", "run"}


@dataclass(frozen=True)
class SheetOutcome:
    decisions: pa.Table  # as from `accept`
    missing: list[str]  # terms whose rows seem deleted from an export, and that were left alone


def apply_sheet(
    store: Store,
    path: str | Path,
    *,
    decision: str | None = None,
    class_name: str | None = None,
    run: str | None = None,
    all_rows: bool = False,
    reject_missing: bool = False,
    encoding: str | None = None,
) -> SheetOutcome:
    """Record what a file's decision column says or, for a list of terms, `decision` for every row.

    A table with other columns than class and term may hold marks that were not understood, so without a
    decision column it needs `all_rows`.

    "undecided" withdraws the decisions on all rows that would have made one. Deleted rows mean nothing
    unless `reject_missing` is set: then the terms of an export that rank above the file's last are rejected.
    """
    if decision not in (None, ACCEPTED, REJECTED, UNDECIDED):
        raise UsageError(f"A decision is {ACCEPTED}, {REJECTED} or {UNDECIDED}, not {decision!r}.")
    rows = read_term_rows(path, class_name=class_name, encoding=encoding)
    if class_name is not None:
        rows = [row for row in rows if (row.get("class") or class_name).casefold() == class_name.casefold()]
    if not rows:
        of_class = f" of {class_name}" if class_name else ""
        raise InputError(f"{path} holds no terms{of_class}. Give a term a line, or a CSV with a term column.")
    is_export = "rank" in rows[0] or "origin" in rows[0]
    if reject_missing and not is_export:
        raise UsageError(
            f"--reject-missing is for an export with rows deleted, and {path} has no rank or origin column."
        )
    if all_rows and "decision" in rows[0]:
        raise UsageError(f"{path} has a decision column, which rules. Remove it, or leave out --all.")
    verdicts = _verdicts(rows, decision, path)
    if not all_rows and "decision" not in rows[0]:
        _require_list(rows, path, reject_missing=reject_missing)
    if not any(verdicts) and not reject_missing:
        raise InputError(
            f"The decision column of {path} is empty. Write accept or reject in the rows to change."
        )
    handle = current_run(store, run)
    wishes = [
        (row.get("class") or class_name, row["term"], verdict or "")
        for row, verdict in zip(rows, verdicts, strict=True)
        if verdict or is_export
    ]
    present = judgements(store, wishes, handle)
    _refuse_rewritten(rows, [each for each in present if each.decision or reject_missing], path)
    judged = [each for each in present if each.decision]
    missing = list(_missing(handle, present)) if handle and is_export and decision != UNDECIDED else []
    if reject_missing:
        if handle and "decision" not in rows[0] and not all_rows:
            judged = _added_or_moved(handle, rows, judged)
        return SheetOutcome(record(store, judged + missing), [])
    return SheetOutcome(record(store, judged), [each.term.term for each in missing])


def _verdicts(rows: list[Row], decision: str | None, path: str | Path) -> list[str | None]:
    if "decision" in rows[0]:
        verdicts = [_meaning(row, path) for row in rows]
        return [verdict and UNDECIDED for verdict in verdicts] if decision == UNDECIDED else verdicts
    for column in sorted(rows[0].keys() - _OWN_COLUMNS):
        marks = {row[column].lower() for row in rows} - {*_PASSES, "0", "1"}
        is_ticked = marks == {"x"} or {row[column] for row in rows} in ({"0", "1"}, {"", "0"}, {"", "1"})
        is_judged = any(_MEANINGS.get(mark) == REJECTED for mark in marks) or (
            marks and marks <= _MEANINGS.keys()
        )
        if (is_ticked or is_judged) and marks != {ACCEPTED}:
            raise InputError(
                f"The column {column!r} of {path} seems to hold decisions. Name it `decision` and write "
                "accept or reject in it, or remove it to treat all rows alike."
            )
    if decision is None:
        raise InputError(f"{path} has no decision column. Add one, or say what to do with all of its rows.")
    if decision == REJECTED and any(row.get("origin") == "seed" for row in rows):
        raise UsageError(
            f"That would reject every row of {path}, seeds too. Mark rows in a `decision` column or, to "
            "reject the rows that you deleted, use: lexdb accept DB --file FILE --reject-missing"
        )
    return [decision] * len(rows)


def _require_list(rows: list[Row], path: str | Path, *, reject_missing: bool) -> None:
    expected = _OWN_COLUMNS | {"origin"} if reject_missing else {"class", "term"}
    others = [column for column in rows[0] if column not in expected and any(row[column] for row in rows)]
    if not others:
        return
    mend = (
        "remove the columns that you added."
        if reject_missing
        else (
            f"to treat all rows ({len(rows):,}) alike add --all. "
            "For an export with rows deleted, accept takes --reject-missing."
        )
    )
    raise InputError(
        f"{path} has no `decision` column, and is no plain list: it has {', '.join(map(repr, others))}. "
        f"Nothing was changed. Mark rows in a column named `decision`, or {mend}"
    )


def _added_or_moved(run: RunHandle, rows: list[Row], judged: list[Judgement]) -> list[Judgement]:
    """A row that was merely left in an export has not been judged, even if the run has since lost it."""
    homes = {row["key"]: row["class"] for row in run.keyed_lexicon().to_pylist()}
    added = {row["term"] for row in rows if not row.get("rank") and not row.get("origin")}
    return [
        each
        for each in judged
        if (homes[each.term.key] != each.class_name if each.term.key in homes else each.term.typed in added)
    ]


def _refuse_rewritten(rows: list[Row], judged: list[Judgement], path: str | Path) -> None:
    """A row that counts a term's uses was written with a term of the corpus."""
    absent = {each.term.typed for each in judged if not each.term.frequency and each.decision != UNDECIDED}
    for row in rows:
        for column in ("frequency", "uses"):
            if row["term"] in absent and row.get(column, "").strip("0.,"):
                raise InputError(
                    f"{path}: {row['term']!r} is not in the corpus, yet has {column} {row[column]}. "
                    "A spreadsheet may have made a date or number of the term: restore it. "
                    f"To use it as it stands, empty its {column} cell."
                )


def _meaning(row: Row, path: str | Path) -> str | None:
    mark = row["decision"].lower()
    if mark not in _MEANINGS and mark not in _PASSES:
        raise InputError(
            f"{path}: the decision on {row['term']!r} is {row['decision']!r}. "
            "Write accept, reject or undecide, or leave it empty."
        )
    return _MEANINGS.get(mark)


def _missing(run: RunHandle, present: list[Judgement]) -> Iterator[Judgement]:
    """What ranks below a class's last row may have been learned since the export, so it never counts."""
    keys = {each.term.key for each in present}
    pairs = {(each.class_name, each.term.key) for each in present}
    lexicon = run.keyed_lexicon().to_pylist()
    last_ranks = {row["class"]: row["rank"] for row in lexicon if (row["class"], row["key"]) in pairs}
    for row in lexicon:
        if (
            row["key"] not in keys
            and row["origin"] != ACCEPTED
            and row["rank"] < last_ranks.get(row["class"], 0)
        ):
            yield Judgement(
                row["class"], Resolved(row["term"], row["key"], row["term"], row["frequency"]), REJECTED
            )
