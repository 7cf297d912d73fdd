"""What curation starts from: the term that a user means, and the patterns that a run learns from."""

from collections import defaultdict
from collections.abc import Iterable

import pyarrow as pa

from lexdb.errors import UsageError
from lexdb.extract.keys import term_keys
from lexdb.resolve import Resolved, resolve_terms
from lexdb.runs import RunHandle
from lexdb.store import Store

_WITH_COORDINATIONS = ("basilisk-c", "ensemble")
_ANY_LENGTH = 2**31 - 1


def look_up(store: Store, terms: Iterable[str], run: str | None) -> list[tuple[Resolved, list[str]]]:
    """Each term with the classes that the run has it in or, failing that, that it was judged for.

    A listed term means itself, however rare its casing: rejecting "TIN" must not remove "tin".
    """
    store.require_finished_ingest()
    resolved = resolve_terms(store, [terms] if isinstance(terms, str) else list(terms))
    own_keys = term_keys([term.typed for term in resolved]).to_pylist()
    given = pa.table({"key": pa.array([*own_keys, *(term.key for term in resolved)], pa.string())})
    classes, entries = defaultdict(list), {}
    for key, class_name, *entry in store.execute("curate/listed_terms", run=run, given=given).fetchall():
        classes[key].append(class_name)
        entries[key] = entry
    meant = [
        Resolved(term.typed, key, *entries[key]) if key in entries else term
        for term, key in zip(resolved, own_keys, strict=True)
    ]
    return [(term, classes[term.key]) for term in meant]


def use_own_patterns(run: RunHandle) -> bool:
    """Make the view `own_patterns`, and say whether it is whole.

    An ingest drops every set but the coordinations, which then stand in.
    """
    # These are slow to import, and a search or a decision needs neither.
    from lexdb.bootstrap.start import method_of
    from lexdb.curate.lineage import learner_of

    run.store.require_finished_ingest()
    learner = learner_of(run)
    method, settings = learner.method, learner.settings
    set_name = method_of(learner).set_name(run.store)
    set_id = run.store.value("select set_id from pattern_sets where name = ?", set_name)
    lengths = [settings.get("min_length", 2), settings.get("max_length") or _ANY_LENGTH]
    has_coordinations = method in _WITH_COORDINATIONS or set_id is None
    run.store.execute("engine/formulas")
    run.store.execute(
        "curate/own_patterns",
        set_id=set_id,
        lengths=lengths if has_coordinations else None,
        # The ensemble names each kind's weight after it.
        unused_kinds=[name for name, value in settings.items() if value == 0],
    )
    return set_id is not None or method == "basilisk-c"


def checked_limit(limit: int | None) -> int | None:
    if limit is not None and limit < 0:
        raise UsageError("A limit must be 0 or more.")
    return limit
