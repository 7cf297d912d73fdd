"""Asking about the terms where an answer changes most, one at a time."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from lexdb.curate.concordance import Line, concordances
from lexdb.curate.decisions import ACCEPTED, REJECTED, UNDECIDED, Judgement, record
from lexdb.curate.doubts import Doubts
from lexdb.curate.lookup import checked_limit
from lexdb.errors import UsageError
from lexdb.resolve import Resolved
from lexdb.runs import RunHandle

SITTING = 200  # terms
_LINES = 5
_LEEWAYS = (0.5, 0.7, 1, 1.4, 2)  # how far a sitting's answers may move a boundary


def review_queue(run: RunHandle, class_name: str | None = None, *, limit: int | None = SITTING) -> pa.Table:
    """The undecided terms that are most frequent and doubtful: class, term, status, uses, doubt and key.

    The status is `learned`, or `candidate` for a term just outside the lexicon. `doubt`, from 0 to 1, is a
    rough chance that it is on the wrong side.
    """
    checked_limit(limit)
    doubts = Doubts.of(run, class_name)
    terms = doubts.terms.add_column(4, "doubt", pa.array(doubts.chances().round(3)))
    return terms.drop_columns(["fit", "stake"]).take(doubts.order()[:limit])


def review_sheet(run: RunHandle, class_name: str | None = None, *, limit: int | None = SITTING) -> pa.Table:
    """The queue for a spreadsheet, with an example of each term and an empty decision column."""
    queue = review_queue(run, class_name, limit=limit)
    quoted = _quoted(run, queue, lines=1)
    examples = [
        "".join(f"{line.before}[{line.match}]{line.after}" for line in quoted[key])
        for key in queue["key"].to_pylist()
    ]
    sheet = queue.drop_columns(["doubt", "key"]).add_column(2, "decision", pa.repeat("", len(queue)))
    return sheet.append_column("example", pa.array(examples, pa.string()))


def _quoted(run: RunHandle, terms: pa.Table, *, lines: int) -> dict[str, list[Line]]:
    spellings = dict(zip(terms["key"].to_pylist(), terms["term"].to_pylist(), strict=True))
    return concordances(run.store, spellings, lines=lines)


@dataclass(frozen=True)
class Question:
    class_name: str
    term: str
    status: str
    uses: int
    key: str
    lines: list[Line]


class Review:
    """One sitting. All that is slow happens at its start. Each answer is committed, and steers the next."""

    def __init__(self, run: RunHandle, doubts: Doubts, limit: int | None) -> None:
        rows = np.unique(np.concatenate([doubts.order(leeway)[:limit] for leeway in _LEEWAYS]))
        self._store, self._doubts = run.store, Doubts(doubts.terms.take(rows), doubts.boundaries)
        self._quoted = _quoted(run, self._doubts.terms, lines=_LINES)
        self._answered: list[int] = []  # rows of the doubts
        self.answers: list[str] = []  # accepted, rejected, or undecided for a skip
        self.length = len(rows[:limit])  # in questions

    @property
    def current(self) -> Question | None:
        if len(self.answers) == self.length:
            return None
        row = self._row(self._next())
        return Question(
            row["class"], row["term"], row["status"], row["uses"], row["key"], self._quoted[row["key"]]
        )

    def answer(self, decision: str) -> None:
        if decision not in (ACCEPTED, REJECTED, UNDECIDED):
            raise UsageError(f"An answer is {ACCEPTED}, {REJECTED} or {UNDECIDED}, not {decision!r}.")
        if len(self.answers) == self.length:
            raise UsageError("The sitting has no more questions. Start another with review().")
        number = self._next()
        row = self._record(number, decision)
        self._fits_given(row["class"], decision).append(row["fit"])
        self._answered.append(number)
        self.answers.append(decision)

    def undo(self) -> None:
        """Take back the last answer. Only undecided terms are asked about, so there is none to restore."""
        if self.answers:
            row = self._record(self._answered.pop(), UNDECIDED)
            del self._fits_given(row["class"], self.answers.pop())[-1:]

    def _next(self) -> int:
        order = self._doubts.order()
        return int(order[~np.isin(order, self._answered)][0])

    def _row(self, number: int) -> dict[str, Any]:
        return dict(self._doubts.terms.slice(number, 1).to_pylist()[0])

    def _fits_given(self, class_name: str, decision: str) -> list[float]:
        boundary = self._doubts.boundaries[class_name]
        return {ACCEPTED: boundary.accepted, REJECTED: boundary.rejected}.get(decision, [])

    def _record(self, number: int, decision: str) -> dict[str, Any]:
        row = self._row(number)
        term = Resolved(row["term"], row["key"], row["term"], row["uses"])
        record(self._store, [Judgement(row["class"], term, decision)])
        return row


def review(run: RunHandle, class_name: str | None = None, *, limit: int | None = SITTING) -> Review:
    """Start a sitting: read its `current` question, then `answer` or `undo`."""
    run.store.require_writable()
    checked_limit(limit)
    return Review(run, Doubts.of(run, class_name), limit)
