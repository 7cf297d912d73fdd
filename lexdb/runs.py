"""Finding, making and deleting runs, and reading their lexicons."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from lexdb.errors import UsageError
from lexdb.store import Store

_RUN_TABLES = (
    "stored_lexicon",
    "stored_iterations",
    "stored_mentions",
    "vetoes",
    "run_classes",
    "stored_runs",
)


@dataclass(frozen=True)
class RunHandle:
    """A run by name. It holds no state of its own, so it never goes stale."""

    store: Store
    name: str

    @property
    def method(self) -> str:
        return str(self._field("method"))

    @property
    def settings(self) -> dict[str, Any]:
        return dict(json.loads(self._field("settings")))

    @property
    def classes(self) -> list[str]:
        return list(self.stop_reasons)

    @property
    def stop_reasons(self) -> dict[str, str]:
        """Per class, why it stopped growing."""
        return dict(
            self.store.rows("select class, stop_reason from run_classes where run = ? order by 1", self.name)
        )

    def sizes(self) -> dict[str, int]:
        """Per class, how many learned terms it has."""
        return dict.fromkeys(self.classes, 0) | dict(
            self.store.execute("runs/sizes", run=self.name).fetchall()
        )

    def classes_elsewhere(self) -> dict[str, str]:
        """The classes that only other runs have, each with the latest of them."""
        return dict(self.store.execute("runs/classes_elsewhere", run=self.name).fetchall())

    def class_named(self, name: str) -> str:
        """The run's own spelling of a class name."""
        classes = self.classes
        if (found := same_class(name, classes)) in classes:
            return found
        holders = self.store.rows(
            "select run from run_classes where lower(class) = lower(?) order by 1", name
        )
        elsewhere = (
            f" It is in: {', '.join(run for (run,) in holders)}. Choose with --run." if holders else ""
        )
        raise UsageError(f"Run {self.name!r} has no class {name!r}, only {', '.join(classes)}.{elsewhere}")

    def lexicon(self, class_name: str | None = None, *, size: int | None = None) -> pa.Table:
        """The terms by class and rank: class, term, rank, score, iteration, origin and frequency.

        With a size, only that many learned terms a class, after its seeds and accepted additions.
        """
        return self.keyed_lexicon(class_name, size=size).drop_columns("key")

    def keyed_lexicon(self, class_name: str | None = None, *, size: int | None = None) -> pa.Table:
        """The lexicon with each term's key."""
        if size is not None and size < 0:
            raise UsageError("A size must be 0 or more.")
        chosen = None if class_name is None else self.class_named(class_name)
        self._field("run")
        return self.store.query("runs/lexicon", run=self.name, class_name=chosen, size=size)

    def iterations(self) -> pa.Table:
        """One row per iteration and class: terms added, seconds, coherence, drift and the best patterns."""
        return self.store.query("runs/iterations", run=self.name)

    def _field(self, column: str) -> Any:
        return self.store.value(
            f"select {column} from stored_runs where run = ?", find_run(self.store, self.name).name
        )


def same_class(name: str, known: Iterable[str]) -> str:
    """Class names ignore case: the known spelling of this one, or else itself."""
    return next((other for other in known if other.casefold() == name.casefold()), name)


def run_names(store: Store) -> list[str]:
    """The run last worked on comes first."""
    return [name for (name,) in store.rows("select run from stored_runs order by worked_on desc")]


def find_run(store: Store, name: str | None = None) -> RunHandle:
    """The named run, or the one last worked on."""
    names = run_names(store)
    if not names:
        raise UsageError(f"{store.path.name} has no runs yet. Start one: lexdb bootstrap DB --seeds FILE")
    if name is not None and name not in names:
        raise UsageError(f"There is no run {name!r}. The runs are: {', '.join(sorted(names))}.")
    return RunHandle(store, name or names[0])


def free_name(store: Store, stem: str) -> str:
    taken = set(run_names(store))
    return next(
        name for n in range(1, len(taken) + 2) if (name := f"{stem}-{n}" if n > 1 else stem) not in taken
    )


def create_run(
    store: Store,
    name: str,
    *,
    method: str,
    settings: Mapping[str, Any],
    parent: str | None = None,
    identity: str | None = None,
) -> RunHandle:
    """Add a run with no classes yet. Call it inside a transaction."""
    if not name.strip():
        raise UsageError("A run's name cannot be empty.")
    store.execute(
        "runs/create",
        run=name,
        method=method,
        settings=json.dumps(settings),
        parent=parent,
        identity=identity,
    )
    return RunHandle(store, name)


def mark_worked_on(run: RunHandle) -> None:
    """Make this the run that commands default to."""
    run.store.rows(
        "update stored_runs set worked_on = (select max(worked_on) + 1 from stored_runs) where run = ?",
        run.name,
    )


def delete_run(store: Store, name: str) -> None:
    """Delete a run with its lexicon and stored mentions. Decisions stay, as do runs branched from it."""
    find_run(store, name)
    with store.transaction():
        for table in _RUN_TABLES:
            store.rows(f"delete from {table} where run = ?", name)
        # A new run may take the name, and is then not the parent.
        store.rows("update stored_runs set identity = null where parent = ?", name)
