"""The patterns that a run has learned: those that its terms share."""

import numpy as np
import pyarrow as pa

from lexdb.curate.lookup import checked_limit, use_own_patterns
from lexdb.errors import UsageError
from lexdb.runs import RunHandle

_CONJUNCTS_SHOWN = 100


def patterns(run: RunHandle, class_name: str | None = None, *, limit: int | None = None) -> pa.Table:
    """Each class's patterns, best first by RlogF: class, rank, kind, pattern, score, known, size, examples.

    `known` of a pattern's `size` terms are in the class, and at least two are. `limit` is per class.
    """
    listed = with_entries(run.keyed_lexicon(class_name))
    if not count_patterns(run, listed):
        raise UsageError(
            f"The patterns of run {run.name!r} went with the last ingest. "
            f"Continue the run to build them again: lexdb bootstrap DB --run {run.name} --size N"
        )
    run.store.execute("write/choose_best_patterns", limit=checked_limit(limit))
    run.store.execute("write/pattern_texts", conjuncts=_CONJUNCTS_SHOWN)
    return run.store.query("write/patterns", listed=listed)


def with_entries(lexicon: pa.Table) -> pa.Table:
    """A lexicon by class and in the order learned, its rows numbered from 0 in the column `entry`."""
    ordered = lexicon.sort_by([(column, "ascending") for column in ("class", "iteration", "rank")])
    return ordered.append_column("entry", pa.array(np.arange(len(ordered), dtype=np.int32)))


def count_patterns(run: RunHandle, listed: pa.Table) -> bool:
    """Count the listed terms in the method's patterns, and say whether those were all there."""
    is_whole = use_own_patterns(run)
    run.store.execute("write/class_patterns", listed=listed)
    return is_whole
