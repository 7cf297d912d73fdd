"""The patterns that a run has learned: those that its terms share."""

import numpy as np
import pyarrow as pa

from lexdb.bootstrap.start import method_of
from lexdb.corroborate.reranking import original
from lexdb.errors import UsageError
from lexdb.runs import RunHandle

_WITH_COORDINATIONS = ("basilisk-c", "ensemble")
_CONJUNCTS_SHOWN = 100


def patterns(run: RunHandle, class_name: str | None = None, *, limit: int | None = None) -> pa.Table:
    """Each class's patterns, best first by RlogF: class, rank, kind, pattern, score, known, size, examples.

    `known` of a pattern's `size` terms are in the class, and at least two are. `limit` is per class.
    """
    if limit is not None and limit < 0:
        raise UsageError("A limit must be 0 or more.")
    listed = with_entries(run.keyed_lexicon(class_name))
    if not count_patterns(run, listed):
        raise UsageError(
            f"The patterns of run {run.name!r} went with the last ingest. "
            f"Continue the run to build them again: lexdb bootstrap DB --run {run.name} --size N"
        )
    run.store.execute("write/choose_best_patterns", limit=limit)
    run.store.execute("write/pattern_texts", conjuncts=_CONJUNCTS_SHOWN)
    return run.store.query("write/patterns", listed=listed)


def with_entries(lexicon: pa.Table) -> pa.Table:
    """A lexicon by class and in the order learned, its rows numbered from 0 in the column `entry`."""
    ordered = lexicon.sort_by([(column, "ascending") for column in ("class", "iteration", "rank")])
    return ordered.append_column("entry", pa.array(np.arange(len(ordered), dtype=np.int32)))


def count_patterns(run: RunHandle, listed: pa.Table) -> bool:
    """Count the listed terms in the method's patterns, and say whether those were all there.

    An ingest drops every set but the coordinations, which then stand in.
    """
    store, learner = run.store, original(run)
    store.require_finished_ingest()
    method, settings = learner.method, learner.settings
    set_id = store.value("select set_id from pattern_sets where name = ?", method_of(learner).set_name(store))
    store.execute("engine/formulas")
    store.execute(
        "write/class_patterns",
        listed=listed,
        set_id=set_id,
        has_coordinations=method in _WITH_COORDINATIONS or set_id is None,
        # The ensemble names each kind's weight after it.
        unused_kinds=[name for name, value in settings.items() if value == 0],
        least=settings.get("min_length", 2),
        greatest=settings.get("max_length", 0),
    )
    return set_id is not None or method == "basilisk-c"
