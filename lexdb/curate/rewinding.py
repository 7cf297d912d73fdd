"""Taking a run back to an earlier iteration."""

from dataclasses import dataclass

from lexdb.bootstrap.start import METHODS
from lexdb.errors import UsageError
from lexdb.runs import RunHandle, mark_worked_on


@dataclass(frozen=True)
class Rewound:
    removed: dict[str, int]  # per class: terms that have left the lexicon
    dropped_mentions: int  # those of `tag --store`, which would now be out of date


def rewind(run: RunHandle, *, to: int) -> Rewound:
    """Forget what the run learned after an iteration; 0 leaves the seeds. Decisions stay."""
    store = run.store
    if run.method not in METHODS:
        raise UsageError(
            f"Run {run.name!r} is re-ranked, so its order is not that of its iterations. "
            "Rewind the run that it came from, with --run, and re-rank again."
        )
    last = store.value("select coalesce(max(iteration), 0) from iterations where run = ?", run.name)
    if not isinstance(to, int) or not 0 <= to <= last:
        raise UsageError(f"Run {run.name!r} is at iteration {last}. Give --to a number from 0 to {last}.")
    with store.transaction():
        before = _sizes(run)
        store.execute("curate/rewind", run=run.name, to=to)
        removed = {name: before[name] - size for name, size in _sizes(run).items()}
        is_changed = any(removed.values())
        dropped = store.value("delete from stored_mentions where run = ? and ?", run.name, is_changed)
        mark_worked_on(run)
    return Rewound(removed, dropped)


def _sizes(run: RunHandle) -> dict[str, int]:
    counted = run.store.rows("select class, count(*) from lexicon where run = ? group by class", run.name)
    return dict.fromkeys(run.classes, 0) | dict(counted)
