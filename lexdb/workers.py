"""Running a function over a stream of batches: here, on all cores or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeVar

from lexdb.errors import InputError, LexdbError, UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Workers already fill the cores.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_SPARE_BATCHES = 2  # in flight beyond one a worker, so that none waits for the writer


def map_in_order(
    function: Callable[..., Result],
    items: Iterable[Item],
    arguments: Callable[[Item], tuple[Any, ...]],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with `function(*arguments(item))`, in order, with a bounded number in flight.

    If reading the items meets bad input, the items before it are finished first.
    """
    if workers is not None and workers < 1:
        raise UsageError("The number of workers must be 1 or more.")
    failures: list[InputError] = []
    stream = _until_failure(items, failures)
    head = [item for _, item in zip(range(2), stream, strict=False)]
    if not head or (scheduler is None and (workers == 1 or len(head) == 1)):
        for item in chain(head, stream):
            yield item, function(*arguments(item))
    else:
        with _cluster(scheduler) if scheduler else _local_pool(workers) as (executor, width):
            in_flight: deque[tuple[Item, Future[Result]]] = deque()
            for item in chain(head, stream):
                in_flight.append((item, executor.submit(function, *arguments(item))))
                if len(in_flight) >= width + _SPARE_BATCHES:
                    yield _oldest(in_flight)
            while in_flight:
                yield _oldest(in_flight)
    if failures:
        raise failures[0]


def _oldest(in_flight: deque[tuple[Item, Future[Result]]]) -> tuple[Item, Result]:
    item, future = in_flight.popleft()
    return item, future.result()


def _until_failure(items: Iterable[Item], failures: list[InputError]) -> Iterator[Item]:
    try:
        yield from items
    except InputError as error:
        failures.append(error)


@contextmanager
def _local_pool(workers: int | None) -> Iterator[tuple[Executor, int]]:
    # Unlike the standard pool, loky's works in notebooks and in scripts with no __main__ guard.
    import loky

    width = workers or loky.cpu_count()
    pool = loky.ProcessPoolExecutor(width, env=_ONE_THREAD, initializer=_follow, initargs=(os.getpid(),))
    try:
        yield pool, width
    except BrokenExecutor as error:
        raise LexdbError(
            "A worker process died, perhaps for lack of memory. Committed work is kept: repeat the command, "
            "with fewer --workers if it happens again."
        ) from error
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    finally:
        pool.shutdown()


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise UsageError('--scheduler needs Dask. Run: pip install ".[dask]" in the lexdb folder.') from error
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"No Dask scheduler answers at {address}: {error}. Check the address.") from error
    with client:
        try:
            yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)
        except KilledWorker as error:
            raise LexdbError(
                "One batch killed several Dask workers, perhaps for lack of memory. Committed work is kept: "
                "repeat the command with more memory a worker."
            ) from error
