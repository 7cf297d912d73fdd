"""From a request to a run: a new one, a branch of another, or one to resume."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from typing import Any

import pyarrow as pa

from lexdb.bootstrap.basilisk import BasiliskC, BasiliskG, BasiliskLS
from lexdb.bootstrap.ensemble import Ensemble
from lexdb.bootstrap.goal import Goal
from lexdb.bootstrap.loop import Growth, Loop, Vetting
from lexdb.bootstrap.method import Method
from lexdb.bootstrap.seeds import SeedNote, check_seeds
from lexdb.errors import UsageError
from lexdb.resolve import Resolved
from lexdb.runs import RunHandle, create_run, find_run, free_name, mark_worked_on, run_names, same_class
from lexdb.store import Store

METHODS: dict[str, type[Method]] = {
    method.name: method for method in (Ensemble, BasiliskC, BasiliskG, BasiliskLS)
}
DEFAULT_METHOD = Ensemble.name
CORROBORATION = "corroboration"  # the entry of a run's settings that is not its method's

Size = int | Mapping[str, int]
OTHER_CLASSES = "*"  # in a mapping of sizes: every class not named


@dataclass(frozen=True)
class Recipe:
    """How a run learns. What is None or missing here is inherited, or else the default."""

    method: str | None
    settings: Mapping[str, Any]
    corroboration: Mapping[str, Any] | None = None

    def completed(self, model: RunHandle | None) -> "Recipe":
        """With every setting spelled out."""
        settings, corroboration = dict(self.settings), self.corroboration
        # A re-ranked run names the method that learned its terms.
        method = self.method or (model.settings.get("learner", model.method) if model else DEFAULT_METHOD)
        if method not in METHODS:
            raise UsageError(f"There is no method {method!r}. Choose from: {', '.join(METHODS)}.")
        if model and model.method == method:
            inherited = model.settings
            corroboration = corroboration or inherited.get(CORROBORATION)
            inherited.pop(CORROBORATION, None)
            settings = inherited | settings
        return Recipe(method, asdict(METHODS[method].with_settings(settings)), corroboration)

    def learner(self) -> Method:
        return METHODS[self.method or DEFAULT_METHOD].with_settings(self.settings)

    def stored_settings(self) -> dict[str, Any]:
        return {**self.settings, **({CORROBORATION: dict(self.corroboration)} if self.corroboration else {})}


def method_of(run: RunHandle) -> Method:
    return Recipe(None, {}).completed(run).learner()


@dataclass(frozen=True)
class Plan:
    """A checked request. Nothing has been written for it yet."""

    name: str
    is_new: bool
    recipe: Recipe
    classes: list[str]
    seeds: Mapping[str, list[Resolved]]
    notes: list[SeedNote]
    parent: str | None = None
    identity: str | None = None


def plan_run(
    store: Store, seeds: Mapping[str, list[Resolved]], recipe: Recipe, *, name: str | None, parent: str | None
) -> Plan:
    if not seeds and parent is None:
        return _plan_continuation(find_run(store, name), recipe)
    model = None if parent is None else find_run(store, parent)
    recipe = recipe.completed(model)
    recipe.learner().check(store)
    inherited = model.classes if model else []
    notes = check_seeds(store, seeds, inherited=inherited)
    keys = {class_name: sorted(term.key for term in terms) for class_name, terms in seeds.items()}
    identity = _digest([keys, recipe.method, recipe.stored_settings(), parent])
    twins = dict(store.execute("runs/twins", identity=identity).fetchall())
    if name is None:
        current = [twin for twin, is_up_to_date in twins.items() if is_up_to_date]
        name = current[0] if current else free_name(store, str(recipe.method))
    elif name not in twins and name in run_names(store):
        if parent is not None:
            raise UsageError(f"--from starts a new run, and {name!r} is taken. Give another --run name.")
        raise _other_run_needed(name)
    return Plan(name, name not in twins, recipe, sorted({*inherited, *seeds}), seeds, notes, parent, identity)


def _plan_continuation(run: RunHandle, recipe: Recipe) -> Plan:
    if run.method not in METHODS:
        raise UsageError(
            f"Run {run.name!r} is re-ranked, so it cannot be continued. "
            f"Branch from it with --from {run.name}, or name another with --run."
        )
    completed = recipe.completed(run)
    if completed != Recipe(None, {}).completed(run):
        raise _other_run_needed(run.name)
    return Plan(run.name, False, completed, run.classes, {}, [])


def _other_run_needed(name: str) -> UsageError:
    return UsageError(
        f"Run {name!r} has other seeds or settings. Start afresh under a new --run name, or build on its "
        f"lexicon with --from {name}."
    )


def plan_goal(store: Store, plan: Plan, size: Size | None, iterations: int | None) -> Goal:
    """With neither size nor iterations, an interrupted run goes on to what was last asked of it."""
    if size is not None and iterations is not None:
        raise UsageError("Give --size or --iterations, not both.")
    if size is None and iterations is None:
        unfinished = store.value("select goal from stored_runs where run = ?", plan.name)
        return Goal(**json.loads(unfinished)) if unfinished else Goal({})
    asked = {} if size is None else size if isinstance(size, Mapping) else {OTHER_CLASSES: size}
    if any(not isinstance(number, int) or number < 0 for number in (*asked.values(), iterations or 0)):
        raise UsageError("A size or number of iterations must be a whole number, 0 or more.")
    sizes = {same_class(name, plan.classes): number for name, number in asked.items()}
    if unknown := sizes.keys() - {*plan.classes, OTHER_CLASSES}:
        raise UsageError(f"There is no class {min(unknown)!r} to size, only {', '.join(plan.classes)}.")
    if (common := sizes.pop(OTHER_CLASSES, None)) is not None:
        sizes = dict.fromkeys(plan.classes, common) | sizes
    return replace(Goal(sizes), iterations=iterations)


def open_run(store: Store, plan: Plan, goal: Goal) -> RunHandle:
    """Make the run if it is new, and note what is asked of it."""
    run = RunHandle(store, plan.name)
    with store.transaction():
        if plan.is_new:
            _create(store, plan)
        # What was learned in reserve rests on the corpus and decisions of its time.
        footing = store.execute("runs/footing", run=run.name).fetchall()[0][0]
        if footing != store.value("select footing from stored_runs where run = ?", run.name):
            store.execute("runs/drop_surplus", run=run.name)
        store.rows(
            "update stored_runs set footing = ?, goal = ? where run = ?",
            footing,
            json.dumps(asdict(goal)),
            run.name,
        )
        mark_worked_on(run)
    return run


def grow_run(
    run: RunHandle, method: Method, goal: Goal, vetting: Vetting | None, report: Callable[[Growth], None]
) -> None:
    Loop(run, method, goal, vetting).grow(report)
    run.store.rows("update stored_runs set goal = null where run = ?", run.name)


def _create(store: Store, plan: Plan) -> None:
    settings = plan.recipe.stored_settings()
    create_run(
        store,
        plan.name,
        method=str(plan.recipe.method),
        settings=settings,
        parent=plan.parent,
        identity=plan.identity,
    )
    if plan.parent is not None:
        changed = list(plan.seeds) if settings == RunHandle(store, plan.parent).settings else plan.classes
        store.execute("runs/inherit", run=plan.name, parent=plan.parent, changed=changed)
    if plan.seeds:
        store.execute("runs/plant_seeds", run=plan.name, planted=terms_by_class(plan.seeds))


def terms_by_class(lists: Mapping[str, list[Resolved]]) -> pa.Table:
    rows = [
        {"class": name, "key": term.key, "term": term.term} for name, terms in lists.items() for term in terms
    ]
    return pa.Table.from_pylist(rows, pa.schema(dict.fromkeys(("class", "key", "term"), pa.string())))


def _digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
