"""How far each class of a run is to grow."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass

from lexdb.bootstrap.method import ClassState, Method, Stop


@dataclass(frozen=True)
class Goal:
    """A class with no size of its own runs for the iterations, or else until the method stops it."""

    sizes: Mapping[str, int]
    iterations: int | None = None


class Finish:
    """One class's finishing line."""

    def __init__(
        self,
        goal: Goal,
        method: Method,
        state: ClassState,
        *,
        standing: list[int],
        inherited_iterations: int,
        corpus_terms: int,
    ) -> None:
        """`standing` lists the places of the learned terms that no decision has removed."""
        self._method, self._state = method, state
        self._corpus_terms = corpus_terms
        self._size = goal.sizes.get(state.name)
        self._iterations = method.default_iterations if goal.iterations is None else goal.iterations
        self._inherited = inherited_iterations
        if self._size is None:
            self._last_place = 0
        elif self._size <= len(standing):
            self._last_place = standing[self._size - 1] if self._size else 0
        else:
            self._last_place = state.last_place + self._size - len(standing)

    def reached(self, iteration: int) -> Stop | None:
        """Where the class ends, if it has come that far. It never shrinks: only a rewind removes terms."""
        stop = self._stop(iteration)
        if (
            stop
            and stop.last_place < self._state.kept
            and (self._size is not None or self._iterations is not None)
        ):
            asked = f"{self._iterations:,} iterations" if self._size is None else f"{self._size:,} terms"
            return Stop(
                self._state.kept, f"is already past {asked}; ask for more with --size, or use `lexdb rewind`"
            )
        return stop and stop._replace(last_place=max(stop.last_place, self._state.kept))

    def _stop(self, iteration: int) -> Stop | None:
        state = self._state
        if self._size is not None:
            is_reached = state.last_place >= self._last_place
            return Stop(self._last_place, f"reached its size of {self._size:,}") if is_reached else None
        if self._iterations is None:
            return self._method.stop(state, self._corpus_terms)
        last_iteration = self._inherited + self._iterations
        if iteration < last_iteration:
            return None
        beyond = state.history[bisect_right(state.history, last_iteration, key=lambda step: step.iteration) :]
        last_place = beyond[0].first_place - 1 if beyond else state.last_place
        plural = "" if self._iterations == 1 else "s"
        return Stop(last_place, f"reached the limit of {self._iterations:,} iteration{plural}")
