"""Running a function over a stream of batches: here, on all cores or on a Dask cluster."""

import asyncio
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from multiprocessing import connection, resource_tracker
from typing import Any, NamedTuple, TypeVar

from lexdb.errors import InputError, LexdbError, UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")

_ENVIRONMENT = {
    # Workers already fill the cores.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    # loky would take one long document for a leak, restart the worker and print a warning.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",
}
_SPARE_BATCHES = 2  # in flight beyond one a worker, so that none waits for the writer
_WATCH_SECONDS = 0.25
_CONNECT_SECONDS = 10
# These log a lost worker, whose work Dask does again, and a lost scheduler, which we report ourselves.
_DASK_LOGS = ("distributed", "distributed.client", "tornado.application")


class _Pool(NamedTuple):
    executor: Executor
    width: Callable[[], int]  # a cluster's changes
    is_broken: Callable[[], bool]


class _ClusterExecutor(Executor):
    """Dask's own executor fails on a result whose worker dies just after handing it over."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, function: Callable[..., Result], /, *arguments: Any, **options: Any) -> Future[Result]:
        task = self._client.submit(function, *arguments, pure=False, **options)

        async def fetch() -> Any:
            return await task

        return asyncio.run_coroutine_threadsafe(fetch(), self._client.loop.asyncio_loop)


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
    head = list(islice(stream, 2))
    if not head or (scheduler is None and (workers == 1 or len(head) == 1)):
        for item in chain(head, stream):
            yield item, function(*arguments(item))
    else:
        with _cluster(scheduler) if scheduler else _local_pool(workers) as pool:
            in_flight: deque[tuple[Item, Future[Result]]] = deque()
            for item in chain(head, stream):
                with _ctrl_c_held_back():
                    in_flight.append((item, pool.executor.submit(function, *arguments(item))))
                while len(in_flight) >= pool.width() + _SPARE_BATCHES:
                    yield _oldest(in_flight, pool)
            while in_flight:
                yield _oldest(in_flight, pool)
    if failures:
        raise failures[0]


def _oldest(in_flight: deque[tuple[Item, Future[Result]]], pool: _Pool) -> tuple[Item, Result]:
    item, future = in_flight.popleft()
    # A future never ends if the worker or scheduler dies halfway through sending its result.
    while not wait([future], _WATCH_SECONDS).done:
        if pool.is_broken():
            raise BrokenExecutor
    return item, future.result()


def _until_failure(items: Iterable[Item], failures: list[InputError]) -> Iterator[Item]:
    try:
        yield from items
    except InputError as error:
        failures.append(error)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Submitting may start workers. They inherit the mask, so Ctrl-C cannot hit one as it starts."""
    if os.name != "posix":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def _local_pool(workers: int | None) -> Iterator[_Pool]:
    # Unlike the standard pool, loky's works in notebooks and in scripts with no __main__ guard.
    import loky

    if os.name == "posix":
        resource_tracker.ensure_running()  # starting it later would unmask Ctrl-C
    width = workers or loky.cpu_count()
    pool = loky.ProcessPoolExecutor(width, env=_ENVIRONMENT, initializer=_follow, initargs=(os.getpid(),))
    processes, results = pool._processes, pool._result_queue

    def has_lost_worker() -> bool:
        return bool(connection.wait([process.sentinel for process in list(processes.values())], timeout=0))

    try:
        yield _Pool(pool, lambda: width, has_lost_worker)
    except BaseException as error:
        for process in list(processes.values()):
            with suppress(OSError):
                process.terminate()
        with suppress(OSError):
            results._writer.close()  # with no writer left, the pool stops waiting for half a result
        if isinstance(error, BrokenExecutor):
            raise LexdbError(
                "A worker process died, perhaps for lack of memory. Committed work is kept: try again, "
                "with fewer --workers if it happens twice."
            ) from error
        raise
    finally:
        pool.shutdown()


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_WATCH_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[_Pool]:
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError
        from distributed.utils import silence_logging_cmgr
    except ImportError as error:
        raise UsageError("--scheduler needs Dask. Install it with `pip install 'lexdb[dask]'`.") from error
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"No Dask scheduler answers at {address}: {error}. Check --scheduler.") from error
    with ExitStack() as stack:
        for log in _DASK_LOGS:
            stack.enter_context(silence_logging_cmgr("critical", root=log))
        stack.enter_context(client)
        pool = _Pool(
            _ClusterExecutor(client),
            width=lambda: sum(client.nthreads().values()),
            is_broken=lambda: client.status != "running",
        )
        try:
            yield pool
        except KilledWorker as error:
            raise LexdbError(
                "One batch killed several Dask workers, perhaps for lack of memory. Committed work is kept: "
                "try again with more memory a worker."
            ) from error
        except Exception as error:
            if not (isinstance(error, CancelledError | CommClosedError) or pool.is_broken()):
                raise
            raise LexdbError(
                f"The Dask scheduler at {address} went away. Committed work is kept: start it and try again."
            ) from error
