"""Asking about the terms where an answer changes most, one at a time."""

import json
from dataclasses import dataclass

import pyarrow as pa

from lexdb.corroborate.reranking import original
from lexdb.curate.concordance import Line, concordances
from lexdb.curate.decisions import ACCEPTED, REJECTED, UNDECIDED, Judgement, record
from lexdb.curate.lookup import checked_limit, use_own_patterns
from lexdb.errors import UsageError
from lexdb.resolve import Resolved
from lexdb.runs import RunHandle
from lexdb.store import Store

SITTING = 200  # terms
_LEAST_GROWTH = 0.1  # of a class's size, to be worth advising


def review_queue(run: RunHandle, class_name: str | None = None, *, limit: int | None = SITTING) -> pa.Table:
    """The undecided terms that are most frequent and doubtful: class, term, status, uses, doubt and key.

    The status is `learned`, or `candidate` for a term just outside the lexicon. `doubt`, from 0 to 1, is a
    rough chance that it is on the wrong side.
    """
    chosen = None if class_name is None else run.class_named(class_name)
    checked_limit(limit)
    _measure_fits(run)
    return run.store.query("curate/review_queue", class_name=chosen, limit=limit)


def advised_sizes(run: RunHandle) -> dict[str, int]:
    """Larger sizes, at most double, for the classes that the decisions show to have stopped too early."""
    _measure_fits(run)
    sizes = run.sizes()
    return {
        name: sizes[name] + min(shortfall, sizes[name])
        for name, shortfall in run.store.execute("curate/advised_sizes").fetchall()
        if min(shortfall, sizes[name]) > _LEAST_GROWTH * sizes[name]
    }


def _measure_fits(run: RunHandle) -> None:
    use_own_patterns(run)
    run.store.execute("curate/fits", run=run.name, settings=json.dumps(original(run).settings))


@dataclass(frozen=True)
class Question:
    class_name: str
    term: str
    status: str
    uses: int
    key: str
    lines: list[Line]


def questions(
    run: RunHandle, class_name: str | None = None, *, limit: int | None = SITTING, lines: int = 5
) -> list[Question]:
    """The queue, with concordance lines."""
    queue = review_queue(run, class_name, limit=limit).to_pylist()
    quoted = concordances(run.store, {row["key"]: row["term"] for row in queue}, lines=lines)
    return [
        Question(row["class"], row["term"], row["status"], row["uses"], row["key"], quoted[row["key"]])
        for row in queue
    ]


def review_sheet(run: RunHandle, class_name: str | None = None, *, limit: int | None = SITTING) -> pa.Table:
    """The queue for a spreadsheet, with an example of each term and an empty decision column."""
    rows = [
        {
            "class": question.class_name,
            "term": question.term,
            "decision": "",
            "status": question.status,
            "uses": question.uses,
            "example": "".join(f"{line.before}[{line.match}]{line.after}" for line in question.lines),
        }
        for question in questions(run, class_name, limit=limit, lines=1)
    ]
    texts = dict.fromkeys(("class", "term", "decision", "status"), pa.string())
    return pa.Table.from_pylist(rows, pa.schema(texts | {"uses": pa.int64(), "example": pa.string()}))


class Review:
    """One sitting. All that is slow happens at its start, and each answer is committed at once."""

    def __init__(self, store: Store, asked: list[Question]) -> None:
        self._store, self.questions = store, asked
        self.answers: list[str] = []  # accepted, rejected, or undecided for a skip

    @property
    def current(self) -> Question | None:
        return self.questions[len(self.answers)] if len(self.answers) < len(self.questions) else None

    def answer(self, decision: str) -> None:
        if decision not in (ACCEPTED, REJECTED, UNDECIDED):
            raise UsageError(f"An answer is {ACCEPTED}, {REJECTED} or {UNDECIDED}, not {decision!r}.")
        if self.current:
            self._record(self.current, decision)
            self.answers.append(decision)

    def undo(self) -> None:
        """Take back the last answer. Only undecided terms are asked about, so there is none to restore."""
        if self.answers:
            self._record(self.questions[len(self.answers) - 1], UNDECIDED)
            self.answers.pop()

    def _record(self, question: Question, decision: str) -> None:
        term = Resolved(question.term, question.key, question.term, question.uses)
        record(self._store, [Judgement(question.class_name, term, decision)])


def review(run: RunHandle, class_name: str | None = None, *, limit: int | None = SITTING) -> Review:
    """Start a sitting: read its `current` question, then `answer` or `undo`."""
    run.store.require_writable()
    return Review(run.store, questions(run, class_name, limit=limit))
