"""Accepting and rejecting terms. A decision belongs to the database and a class, and applies to every run."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pyarrow as pa

from lexdb.curate.lookup import look_up
from lexdb.errors import UsageError
from lexdb.resolve import Resolved
from lexdb.runs import RunHandle, find_run, run_names, same_class
from lexdb.store import Store

ACCEPTED, REJECTED, UNDECIDED = "accepted", "rejected", "undecided"
_OUTCOME = pa.schema(
    dict.fromkeys(("class", "term", "decision", "previous", "typed", "key"), pa.string())
    | {"frequency": pa.int64()}
)


@dataclass(frozen=True)
class Judgement:
    class_name: str
    term: Resolved
    decision: str


def accept(
    store: Store, terms: Iterable[str], *, class_name: str | None = None, run: str | None = None
) -> pa.Table:
    """Put terms in a class for good, and take them out of any other.

    Without a class, each goes to the one that the run has it in, or else to the run's only class. The
    result has a row per term: class, term, decision, previous, typed, key and frequency (0 if absent).
    """
    return _decide(store, terms, ACCEPTED, class_name, run)


def reject(
    store: Store, terms: Iterable[str], *, class_name: str | None = None, run: str | None = None
) -> pa.Table:
    """Keep terms out of a class for good. The result is as for `accept`.

    Without a class, each leaves the one that the run has it in, or else is kept out of all the run's.
    """
    return _decide(store, terms, REJECTED, class_name, run)


def undecide(
    store: Store, terms: Iterable[str], *, class_name: str | None = None, run: str | None = None
) -> pa.Table:
    """Withdraw the decisions on terms, in one class or in all. The result is as for `accept`."""
    return _decide(store, terms, UNDECIDED, class_name, run)


def _decide(
    store: Store, terms: Iterable[str], decision: str, class_name: str | None, run: str | None
) -> pa.Table:
    wishes = [(class_name, term, decision) for term in ([terms] if isinstance(terms, str) else terms)]
    return record(store, judgements(store, wishes, current_run(store, run)))


def current_run(store: Store, name: str | None) -> RunHandle | None:
    """Decisions may come before any run."""
    return find_run(store, name) if name is not None or run_names(store) else None


def judgements(
    store: Store, wishes: Sequence[tuple[str | None, str, str]], run: RunHandle | None
) -> list[Judgement]:
    """From a class or None, a term as typed and a decision, to the class and the term that are meant."""
    store.require_writable()
    named = {name: known_class(store, name) for name in {name for name, _, _ in wishes} if name is not None}
    in_run = run.classes if run else []
    found = look_up(store, [typed for _, typed, _ in wishes], run.name if run else None)
    decided = defaultdict(list)
    for class_name, key in sorted(_decisions_on(store, [term.key for term, _ in found])):
        decided[key].append(class_name)
    judged = []
    for (name, _, decision), (term, holders) in zip(wishes, found, strict=True):
        if name is not None:
            classes = [named[name]]
        elif decision == UNDECIDED:
            classes = decided[term.key]
        else:
            classes = [name for name in holders if name in in_run] or in_run
            if not classes or (len(classes) > 1 and decision != REJECTED):
                choices = f": {' or '.join(classes)}" if classes else ""
                raise UsageError(
                    f"The lexicon does not say which class {term.typed!r} is for. "
                    f"Name it with --class{choices}."
                )
        judged += [Judgement(class_name, term, decision) for class_name in classes]
    return judged


def known_class(store: Store, name: str) -> str:
    """The database's spelling of a class. Once there are runs, an unknown name is a slip."""
    known = [
        name
        for (name,) in store.rows("select class from run_classes union select class from stored_decisions")
    ]
    found = same_class(name.strip(), known)
    if not found:
        raise UsageError("A class's name cannot be empty.")
    if found not in known and run_names(store):
        raise UsageError(
            f"There is no class {name!r}, only {', '.join(sorted(known))}. "
            "Add one with: lexdb bootstrap DB --from RUN --seeds CLASS=PATH"
        )
    return found


def _decisions_on(store: Store, keys: list[str]) -> dict[tuple[str, str], str]:
    """By class and key."""
    rows = store.execute("curate/decisions_on", given=pa.table({"key": pa.array(keys, pa.string())}))
    return {(class_name, key): decision for class_name, key, decision in rows.fetchall()}


def record(store: Store, judged: Iterable[Judgement]) -> pa.Table:
    """Store all of the judgements or, if they contradict each other, none."""
    distinct = _distinct(judged)
    previous = _decisions_on(store, [each.term.key for each in distinct])
    rows = [
        {
            "class": each.class_name,
            "decision": each.decision,
            "previous": previous.get((each.class_name, each.term.key), UNDECIDED),
            **vars(each.term),
        }
        for each in distinct
    ]
    with store.transaction():
        for decision in (UNDECIDED, REJECTED, ACCEPTED):
            if changed := [row for row in rows if row["decision"] == decision != row["previous"]]:
                script = "curate/undecide" if decision == UNDECIDED else "runs/decide"
                terms = pa.Table.from_pylist(changed, _OUTCOME).select(["class", "key", "term"])
                store.execute(script, judged=terms, decision=decision)
    return pa.Table.from_pylist(rows, _OUTCOME)


def _distinct(judged: Iterable[Judgement]) -> list[Judgement]:
    distinct: dict[tuple[str, str], Judgement] = {}
    homes: dict[str, str] = {}
    for each in judged:
        name, term = each.class_name, each.term
        if (first := distinct.setdefault((name, term.key), each)).decision != each.decision:
            raise UsageError(
                f"{term.typed!r} is both {first.decision} and {each.decision} for {name}. Keep one."
            )
        if each.decision == ACCEPTED and homes.setdefault(term.key, name) != name:
            raise UsageError(f"{term.typed!r} is accepted into both {homes[term.key]} and {name}. Keep one.")
    return list(distinct.values())
