import os
import signal
import subprocess
import sys
from itertools import count, islice
from multiprocessing.connection import Connection
from types import SimpleNamespace

import pytest

import lexdb
from lexdb.annotate.builtin import BuiltinAnnotator
from lexdb.ingest import pipeline
from lexdb.workers import map_in_order
from tests.ingest.corpora import contents, prose
from tests.ingest.processes import PATIENCE, size_of, started, wait_until


def test_results_come_in_order_with_few_in_flight():
    numbers = count()
    results = map_in_order(pow, numbers, lambda number: (number, 2), workers=2)
    assert list(islice(results, 5)) == [(number, number**2) for number in range(5)]
    results.close()
    assert next(numbers) <= 5 + 2 + 2


def test_a_worker_that_dies_halfway_through_sending_its_result():
    def work():
        def send_half(pipe, data):
            os.write(pipe.fileno(), len(data).to_bytes(4) + bytes(data[: len(data) // 2]))
            os.kill(os.getpid(), signal.SIGKILL)

        Connection._send_bytes = send_half

    with pytest.raises(lexdb.LexdbError, match="worker process died"):
        list(map_in_order(work, range(3), lambda number: (), workers=2))


@pytest.mark.parametrize(("has_gpu", "asked", "used"), [(True, None, 1), (True, 3, 3), (False, None, None)])
def test_stanza_gets_one_worker_on_a_gpu(has_gpu, asked, used, corpus_of, monkeypatch):
    def note_workers(*arguments, workers, **options):
        seen.append(workers)
        return map_in_order(*arguments, workers=1, **options)

    seen = []
    torch = SimpleNamespace(cuda=SimpleNamespace(is_available=lambda: has_gpu))
    monkeypatch.setitem(sys.modules, "torch", torch)
    monkeypatch.setattr(pipeline, "choose_annotator", lambda name, **options: BuiltinAnnotator())
    monkeypatch.setattr(pipeline, "map_in_order", note_workers)
    corpus_of("Zinc.", annotator="stanza", workers=asked)
    assert seen == [used]


@pytest.fixture
def cluster(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as cluster:
        yield cluster


def test_a_dask_cluster_that_loses_a_worker_and_then_its_scheduler(cluster, cli, tmp_path):
    corpus = prose(300)
    cli("ingest", "local.duckdb", "-", input=corpus)
    options = ("-", "--scheduler", cluster.scheduler_address, "--batch-characters", 20_000)

    with started(tmp_path, "ingest", "dask.duckdb", *options) as job:
        job.feed(corpus[:400_000])
        wait_until(lambda: size_of(tmp_path / "dask.duckdb.wal"))
        victim = cluster.workers[0]
        os.kill(victim.pid, signal.SIGKILL)
        status, messages = job.ending(corpus[400_000:])
    assert (status, messages.count("\n")) == (0, 1), messages
    assert contents(tmp_path / "dask.duckdb") == contents(tmp_path / "local.duckdb")

    with started(tmp_path, "ingest", "cut.duckdb", *options) as job:
        job.feed(corpus[:400_000])
        wait_until(lambda: size_of(tmp_path / "cut.duckdb.wal"))
        cluster.close()
        status, messages = job.ending(corpus[400_000:])
    assert status == 1
    assert "went away" in messages


SCHEDULER_LOST_IN_A_FETCH = """
import logging, sys
import distributed, lexdb
from lexdb.workers import map_in_order

async def fetch(client, futures):
    logging.getLogger("distributed.batched").info("Batched Comm Closed")
    await client.scheduler_comm.comm.close()
    client.status = "connecting"
    raise distributed.comm.CommClosedError

distributed.Client._gather = fetch
try:
    list(map_in_order(pow, [3], lambda number: (number, 2), scheduler=sys.argv[1]))
except lexdb.LexdbError as error:
    print(error)
"""


def test_a_scheduler_lost_while_a_result_is_fetched_ends_the_job_quietly(cluster):
    # In a process of its own, since Dask sets up no logging of its own under pytest.
    command = [sys.executable, "-c", SCHEDULER_LOST_IN_A_FETCH, cluster.scheduler_address]
    job = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=True)
    assert "went away" in job.stdout
    assert job.stderr == ""
