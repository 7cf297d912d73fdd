"""Where a re-ranked run came from."""

from lexdb.corroborate.reranking import METHOD, original
from lexdb.runs import RunHandle


def lineage(run: RunHandle) -> list[RunHandle]:
    """The run, the one that it re-ranks, and so on for as long as they exist."""
    source = original(run)
    return [run] if source.name == run.name else [run, *lineage(source)]


def learner_of(run: RunHandle) -> RunHandle:
    """The run that learned the terms, unless it has been deleted."""
    return lineage(run)[-1]


def reranking_rule(run: RunHandle) -> str | None:
    """How a run was re-ranked, if it was, as the options of `lexdb rerank`."""
    if run.method != METHOD:
        return None
    settings = run.settings
    given = [
        f"--{name} {settings[name]}" for name in ("by", "top", "threshold") if settings[name] is not None
    ]
    return " ".join(["rerank", *given])
