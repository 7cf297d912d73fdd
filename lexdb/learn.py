"""The bootstrap call, which joins seeds, decisions and corroboration to the loop."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from lexdb.bootstrap.loop import Growth, Vetting
from lexdb.bootstrap.seeds import SeedNote, TermLists, rejected_seeds, resolve_lists, seed_files
from lexdb.bootstrap.start import Recipe, Size, grow_run, open_run, plan_goal, plan_run, terms_by_class
from lexdb.errors import UsageError
from lexdb.resolve import Resolved
from lexdb.runs import RunHandle, same_class
from lexdb.store import Store

Event = SeedNote | RunHandle | Growth  # in this order: notes on seeds, the run once open, each iteration


def bootstrap(
    store: Store,
    seeds: TermLists | None = None,
    *,
    run: str | None = None,
    from_run: str | None = None,
    method: str | None = None,
    size: Size | None = None,
    iterations: int | None = None,
    growth: float | None = None,
    settings: Mapping[str, Any] | None = None,
    negative: TermLists | None = None,
    encoding: str | None = None,
    corroborate_every: int | None = None,
    reference: str | os.PathLike[str] | None = None,
    progress: Callable[[Event], None] = lambda event: None,
) -> RunHandle:
    """Start a run from seeds, or resume the one that has them. Without seeds, continue a run.

    Seeds and negative terms are lists by class, or `[CLASS=]PATH` files. `size` counts learned terms
    a class. It and `iterations` are totals, so repeating an interrupted call finishes it.
    """
    store.require_writable()
    store.require_finished_ingest()
    if not store.value("select count(*) from vocabulary"):
        raise UsageError(f"{store.path.name} holds no terms yet. Add text first: lexdb ingest DB PATH")
    planted = {} if seeds is None else resolve_lists(store, seeds, encoding=encoding)
    if seeds is not None and not planted:
        raise UsageError("No seeds were given. Name a class and a few of its terms.")
    chosen = {**(settings or {}), **({} if growth is None else {"growth": growth})}
    recipe = Recipe(method, chosen, _corroboration(corroborate_every, reference))
    plan = plan_run(store, planted, recipe, name=run, parent=from_run)
    goal = plan_goal(store, plan, size, iterations)
    rejected: dict[str, list[Resolved]] = {}
    for name, terms in resolve_lists(store, negative or {}, encoding=encoding, are_negative=True).items():
        # A file that names no class of the run can only mean the run's one class.
        class_name = plan.classes[0] if len(plan.classes) == 1 and not isinstance(negative, Mapping) else name
        if (class_name := same_class(class_name, plan.classes)) not in plan.classes:
            raise UsageError(
                f"The run has no class {name!r}. "
                f"Give --negative CLASS=PATH, for one of: {', '.join(plan.classes)}."
            )
        rejected.setdefault(class_name, []).extend(terms)
    with store.transaction():
        store.execute("runs/note_seed_files", paths=[*seed_files(seeds), *seed_files(negative)])
        if rejected:
            store.execute("runs/decide", judged=terms_by_class(rejected), decision="rejected")
    for note in (*rejected_seeds(store, planted), *plan.notes):
        progress(note)
    opened = open_run(store, plan, goal)
    progress(opened)
    grow_run(opened, plan.recipe.learner(), goal, _vetting(opened, plan.recipe.corroboration), progress)
    return opened


def _corroboration(every: int | None, reference: str | os.PathLike[str] | None) -> dict[str, Any] | None:
    if every is None:
        if reference is not None:
            raise UsageError("--reference is for --corroborate-every. Give both, or neither.")
        return None
    if every < 1:
        raise UsageError("--corroborate-every must be 1 or more.")
    if reference is not None:
        Store(reference, read_only=True).close()  # fail before a run is made with it
    return {"every": every, "reference": None if reference is None else str(Path(reference).resolve())}


def _vetting(run: RunHandle, corroboration: Mapping[str, Any] | None) -> Vetting | None:
    if corroboration is None:
        return None
    from lexdb.corroborate.vetting import veto_for

    return Vetting(corroboration["every"], veto_for(run, reference=corroboration["reference"]))
