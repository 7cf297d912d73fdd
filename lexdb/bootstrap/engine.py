"""The counts that every method scores from: F per pattern, and a sum over its patterns per term.

They live in temporary tables, and each new term updates only what it touches.
"""

import pyarrow as pa

from lexdb.bootstrap.method import ClassState, Method
from lexdb.runs import RunHandle


class Engine:
    def __init__(self, run: RunHandle, method: Method, classes: list[ClassState]) -> None:
        """Count from the run's lexicon, decisions and vetoes as they stand."""
        self._store, self._method, self._classes = run.store, method, classes
        method.choose_patterns(self._store)
        self._store.execute("engine/formulas")
        self._store.execute("engine/start", run=run.name, class_names=[state.name for state in classes])
        method.start(run)
        self._absorb(self._store.query("engine/standing_terms", run=run.name))

    def spell(self, ranked: pa.Table) -> pa.Table:
        """Ranked terms with their class's name, their key and their spelling, in the same order."""
        numbered = ranked.append_column("standing", pa.array(range(len(ranked)), pa.int32()))
        return self._store.query("engine/spell", ranked=numbered)

    def admit(self, ranked: pa.Table) -> pa.Table:
        """Count terms as members of their classes, and return them spelled."""
        self._absorb(ranked.append_column("role", pa.repeat("member", len(ranked))))
        return self.spell(ranked)

    def bar(self, terms: pa.Table) -> None:
        """Keep terms out of their classes."""
        self._absorb(terms.append_column("role", pa.repeat("vetoed", len(terms))))

    def _absorb(self, arrivals: pa.Table) -> None:
        self._store.execute("engine/absorb", arrivals=arrivals)
        self._method.update(self._store, self._classes)
