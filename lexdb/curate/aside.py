"""Reading the corpus on a second core, while the first gets on with something else."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from typing import TypeVar

from lexdb.store import Store

Result = TypeVar("Result")


@contextmanager
def aside(store: Store, work: Callable[[Store], Result]) -> Iterator[Future[Result]]:
    """Start the work on a connection with temporary tables of its own. Leaving the block stops it."""
    twin = copy(store)
    with store.explained_failures():
        twin.connection = store.connection.cursor()
    with twin.connection, ThreadPoolExecutor(1) as worker:
        twin.rows("set enable_progress_bar = false")
        try:
            yield worker.submit(work, twin)
        finally:
            twin.connection.interrupt()
