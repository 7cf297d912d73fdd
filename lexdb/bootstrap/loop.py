"""The one bootstrapping loop: Figure 1 of Ziering et al., a transaction to an iteration."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from statistics import fmean

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.bootstrap.engine import Engine
from lexdb.bootstrap.goal import Finish, Goal
from lexdb.bootstrap.method import RECORDED_PATTERNS, ClassState, Method, Ranking, Step, Stop
from lexdb.runs import RunHandle

_UNFINISHED = "was interrupted; run bootstrap again to go on"
_EXHAUSTED = "ran out of candidates"
_NEWEST = 8  # terms in a progress report
_VETTED_SURPLUS = 2  # candidates vetted for each that the coming iterations can take
_STEP = pa.schema(
    {
        "class": pa.string(),
        "added": pa.int32(),
        "first_place": pa.int32(),
        "mean_score": pa.float64(),
        "coherence": pa.float64(),
        "seed_evidence": pa.float64(),
        "best_pattern_ids": pa.list_(pa.int64()),
    }
)


@dataclass(frozen=True)
class Growth:
    """A report on one class after one iteration."""

    class_name: str
    iteration: int
    learned: int
    newest: list[str]
    coherence: float | None


@dataclass(frozen=True)
class Vetting:
    """An outside check on the best candidates, made before every so many iterations."""

    every: int
    veto: Callable[[str, list[str]], Collection[str]]  # a class and its candidates to those that fail


class Loop:
    def __init__(self, run: RunHandle, method: Method, goal: Goal, vetting: Vetting | None = None) -> None:
        self._run, self._store, self._method, self._vetting = run, run.store, method, vetting
        self._classes: list[ClassState] = []
        self._finishes: list[Finish] = []
        self._iteration = inherited = self._store.value(
            "select inherited_iterations from stored_runs where run = ?", run.name
        )
        corpus_terms = self._store.value("select greatest(count(*), 1) from terms")
        rows = self._store.execute("runs/standing_places", run=run.name).fetchall()
        for class_id, (name, kept, standing, last_place) in enumerate(rows):
            state = ClassState(name, class_id, kept, max(kept, last_place))
            self._classes.append(state)
            self._finishes.append(
                Finish(
                    goal,
                    method,
                    state,
                    standing=standing,
                    inherited_iterations=inherited,
                    corpus_terms=corpus_terms,
                )
            )
        by_name = {state.name: state for state in self._classes}
        for name, *step in self._store.execute("runs/history", run=run.name).fetchall():
            self._remember(by_name[name], Step(*step))

    def grow(self, report: Callable[[Growth], None]) -> None:
        """Iterate until every class has reached its finish, or can find no more terms."""
        with self._store.transaction():
            growing = self._record_sizes(_UNFINISHED)
        if not growing:
            return
        engine = Engine(self._run, self._method, self._classes)
        while growing:
            started = time.perf_counter()
            vetoed = self._vet(engine)
            with self._store.transaction():
                quotas = [self._method.quota(state) for state in self._classes]
                ranking = self._method.rank(self._store, self._classes, quotas)
                hopeful = ranking.can_widen.union(ranking.terms["class_id"].to_pylist())
                if not any(state.class_id in hopeful for state in growing):
                    self._record_sizes(_EXHAUSTED)
                    break
                learned = self._append(engine, ranking, started)
                if vetoed:
                    self._store.execute(
                        "runs/append_vetoes", run=self._run.name, iteration=self._iteration, vetoed=vetoed
                    )
                was_growing, growing = growing, self._record_sizes(_UNFINISHED)
            for state in was_growing:
                report(_growth(state, learned[state.class_id]))
        with self._store.transaction():
            self._store.execute("runs/spell_best_patterns")

    def _append(self, engine: Engine, ranking: Ranking, started: float) -> list[pa.ChunkedArray]:
        """Store an iteration, and return each class's new terms."""
        iteration = self._iteration + 1
        coherence = self._method.coherence(self._run, self._classes, ranking.terms)
        learned = engine.admit(ranking.terms)
        steps, terms = [], []
        places: list[int] = []
        for state in self._classes:
            own = learned.filter(pc.equal(learned["class_id"], state.class_id))
            scores = own["score"].to_pylist()
            terms.append(own["term"])
            measures = coherence.get(state.class_id), ranking.seed_evidence.get(state.class_id)
            step = Step(iteration, state.last_place + 1, scores, *measures)
            self._remember(state, step)
            places += range(step.first_place, step.last_place + 1)
            patterns = ranking.best_patterns[state.class_id]["pattern_id"]
            steps.append(
                {
                    "class": state.name,
                    "added": len(scores),
                    "first_place": step.first_place,
                    "mean_score": fmean(scores) if scores else None,
                    "coherence": step.coherence,
                    "seed_evidence": step.seed_evidence,
                    "best_pattern_ids": patterns[:RECORDED_PATTERNS].to_pylist(),
                }
            )
        self._store.execute(
            "runs/append_iteration",
            run=self._run.name,
            iteration=iteration,
            seconds=time.perf_counter() - started,
            learned=learned.append_column("place", pa.array(places, pa.int32())),
            steps=pa.Table.from_pylist(steps, _STEP),
        )
        return terms

    def _remember(self, state: ClassState, step: Step) -> None:
        state.history.append(step)
        state.empty_steps += not step.scores
        state.last_place = max(state.last_place, step.last_place)
        self._iteration = max(self._iteration, step.iteration)

    def _record_sizes(self, reason_if_growing: str) -> list[ClassState]:
        """Store what each class shows, and return those short of their finish."""
        reached = [finish.reached(self._iteration) for finish in self._finishes]
        stops = [
            stop or Stop(state.last_place, reason_if_growing)
            for state, stop in zip(self._classes, reached, strict=True)
        ]
        for state, stop in zip(self._classes, stops, strict=True):
            state.shown = min(stop.last_place, state.last_place)
        sizes = {
            "class": [state.name for state in self._classes],
            "kept": [stop.last_place for stop in stops],
            "stop_reason": [stop.reason for stop in stops],
        }
        self._store.execute("runs/set_sizes", run=self._run.name, sizes=pa.table(sizes))
        return [state for state, stop in zip(self._classes, reached, strict=True) if stop is None]

    def _vet(self, engine: Engine) -> pa.Table | None:
        """Bar the coming candidates that fail the outside check, if it is due, and return them."""
        if self._vetting is None or self._iteration % self._vetting.every:
            return None
        quotas = [
            self._method.quota(state) * self._vetting.every * _VETTED_SURPLUS for state in self._classes
        ]
        candidates = engine.spell(self._method.rank(self._store, self._classes, quotas).terms)
        pairs = list(zip(candidates["class"].to_pylist(), candidates["term"].to_pylist(), strict=True))
        failed = set()
        for state in self._classes:
            if terms := [term for name, term in pairs if name == state.name]:
                failed |= {(state.name, term) for term in self._vetting.veto(state.name, terms)}
        vetoed = candidates.filter(pa.array([pair in failed for pair in pairs], pa.bool_()))
        engine.bar(vetoed)
        return vetoed


def _growth(state: ClassState, terms: pa.ChunkedArray) -> Growth:
    """Terms beyond the finish are a reserve, which the user does not see."""
    step = state.history[-1]
    newest = terms[: min(max(state.shown - step.first_place + 1, 0), _NEWEST)].to_pylist()
    return Growth(state.name, step.iteration, state.shown, newest, step.coherence)
