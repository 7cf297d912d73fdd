"""Igo and Riloff's corroboration: a lexicon re-ranked, or filtered, by PMI with its seeds or a hypernym."""

import json
import math
from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from lexdb.corroborate.hits import NOT_FOUND, HitSource, question
from lexdb.corroborate.reference import Reference
from lexdb.errors import UsageError
from lexdb.resolve import resolve_terms
from lexdb.runs import RunHandle, create_run, free_name, mark_worked_on, run_names

if TYPE_CHECKING:
    from lexdb.corroborate.web import Web

METHOD = "rerank"
SCORES = ("max-seed", "avg-seed", "median-seed", "hypernym")
_DISCOUNT = 0.75  # off each pair's hits, or one chance meeting would put a rare term first


def rerank(
    run: RunHandle,
    *,
    by: str = "max-seed",
    hypernyms: Mapping[str, str] | None = None,
    reference: str | PathLike[str] | None = None,
    web: "Web | None" = None,
    top: int | None = None,
    threshold: float | None = None,
    smooth: bool = True,
    into: str | None = None,
) -> RunHandle:
    """A new run with the same seeds, and the learned terms in order of PMI. Repeating the call refreshes it.

    Hits come from the `reference` database, the `web`, or else the run's own corpus. A class's hypernym is
    its name unless given. `top` keeps so many terms a class, and `threshold` those that score that or more.
    `smooth` allows for sparse counts; without it, the score is exactly that of Igo and Riloff.
    """
    store = run.store
    store.require_writable()
    store.require_finished_ingest()
    _check(by, hypernyms, top, threshold)
    if web is not None and reference is not None:
        raise UsageError("Give --reference or --web, not both.")
    source: HitSource = web or Reference(reference)
    named = _hypernyms(run, hypernyms or {}) if by == "hypernym" else None
    settings: dict[str, Any] = {
        "by": by,
        "hypernyms": named,
        "top": top,
        "threshold": threshold,
        "smooth": smooth,
        "learner": run.settings.get("learner", run.method),  # which decides how the result tags
    }
    settings |= source.settings()
    if run.method == METHOD and run.settings == settings:
        run = original(run)
    name = _name_for(run, settings, into)

    anchors = _seeds(run, source) if named is None else _resolved(run, named)
    learned = store.query("corroborate/learned", run=run.name)
    judged = source.stand_ins(store, learned) if smooth else learned
    asked = question(store, judged, anchors)
    scores = store.query(
        "corroborate/scores",
        judged=judged,
        asked=asked,
        hits=source.count(store, asked),
        by=by,
        discount=_DISCOUNT if smooth else 0.0,
        not_found=NOT_FOUND,
    )
    with store.transaction():
        if name not in run_names(store):
            create_run(store, name, method=METHOD, settings=settings, parent=run.name, identity=METHOD)
        store.execute(
            "corroborate/store_ranking",
            run=name,
            parent=run.name,
            term_scores=scores,
            by=by,
            top=top,
            threshold=threshold,
        )
        mark_worked_on(reranked := RunHandle(store, name))
    return reranked


def original(run: RunHandle) -> RunHandle:
    """The run that this one re-ranks, if it does and that still exists; or else this one."""
    parent = run.store.value(
        "select parent from stored_runs where run = ? and identity = ?", run.name, METHOD
    )
    return RunHandle(run.store, parent or run.name)


def _check(by: str, hypernyms: Mapping[str, str] | None, top: int | None, threshold: float | None) -> None:
    if by not in SCORES:
        raise UsageError(f"There is no score {by!r}. Choose --by from: {', '.join(SCORES)}.")
    if hypernyms and by != "hypernym":
        raise UsageError(f"--hypernym has no effect on {by}. Add --by hypernym, or leave it out.")
    if top is not None and top < 1:
        raise UsageError("--top must be 1 or more.")
    if threshold is not None and not math.isfinite(threshold):
        raise UsageError("--threshold must be a finite number, such as -12.")


def _hypernyms(run: RunHandle, given: Mapping[str, str]) -> dict[str, str]:
    own_names = {name: name.lower().replace("_", " ") for name in run.classes}
    return own_names | {run.class_named(name): word for name, word in given.items()}


def _resolved(run: RunHandle, hypernyms: dict[str, str]) -> pa.Table:
    keys = [term.key for term in resolve_terms(run.store, list(hypernyms.values()))]
    return pa.table({"class": list(hypernyms), "key": keys, "term": list(hypernyms.values())})


def _seeds(run: RunHandle, source: HitSource) -> pa.Table:
    seeds = run.store.query("corroborate/seeds", run=run.name, most=source.most_seeds)
    if bare := set(run.classes) - set(seeds["class"].to_pylist()):
        raise UsageError(f"Class {min(bare)} has no seeds left to compare its terms with. Use --by hypernym.")
    return seeds


def _name_for(run: RunHandle, settings: dict[str, Any], into: str | None) -> str:
    """That of the same re-ranking made earlier, or a new one."""
    siblings = run.store.rows(
        "select run, settings from stored_runs where parent = ? and identity = ? order by worked_on desc",
        run.name,
        METHOD,
    )
    twins = [name for name, stored in siblings if json.loads(stored) == settings]
    if into is None:
        return str(twins[0]) if twins else free_name(run.store, f"{run.name}-{settings['by']}")
    if not into.strip():
        raise UsageError("--into needs a name.")
    if into not in twins and into in run_names(run.store):
        raise UsageError(
            f"There is already a run {into!r}. Choose another name for --into, or delete it: "
            f"lexdb runs DB --delete {into}"
        )
    return into
