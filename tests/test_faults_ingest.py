"""Each fault really happens to `lexdb ingest`, and the same command then finishes the job."""

import io
import json
from unittest.mock import patch

import pytest

import lexdb
from tests.ingest.corpora import contents, prose, pubmed, save, texts_by_name
from tests.ingest.processes import disk_of, size_of, started, wait_until

CORPUS = prose(200)
FIRST_PART, LAST_PART = CORPUS[:300_000], CORPUS[300_000:]
IN_PARALLEL = ("ingest", "c.duckdb", "-", "--workers", 2, "--batch-characters", 30_000)


def ingest_unbroken(path, text):
    stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
    with patch("sys.stdin", stdin), lexdb.connect(path, create=True) as database:
        database.ingest("-", workers=1)
    return contents(path)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return ingest_unbroken(tmp_path_factory.mktemp("unbroken") / "c.duckdb", CORPUS)


@pytest.fixture
def halfway(tmp_path):
    """An ingest that has committed a batch or more, and has workers."""
    with started(tmp_path, *IN_PARALLEL) as job:
        job.feed(FIRST_PART)
        wait_until(lambda: size_of(tmp_path / "c.duckdb.wal") > 500_000)
        yield job


@pytest.fixture
def check_repeat(cli, tmp_path, unbroken):
    def check():
        with lexdb.connect(tmp_path / "c.duckdb", read_only=True) as database:
            facts = database.info()
            assert facts["tokens"] == database.value("select count(*) from tokens")
        assert 0 < facts["documents"] < 200
        assert not facts["is_ingest_finished"]
        assert f"Added {200 - facts['documents']} documents" in cli(*IN_PARALLEL, input=CORPUS).stderr
        assert contents(tmp_path / "c.duckdb") == unbroken
        assert [path.name for path in tmp_path.iterdir()] == ["c.duckdb"]

    return check


def test_ctrl_c(halfway, check_repeat, cli):
    halfway.press_ctrl_c()
    status, messages = halfway.ending()
    assert status == 130
    assert messages.startswith("Interrupted.") and messages.count("\n") == 1
    assert "was interrupted" in cli("sql", "c.duckdb", "from terms").stderr
    check_repeat()


def test_ctrl_c_while_the_workers_start(tmp_path):
    with started(tmp_path, *IN_PARALLEL) as job:
        job.feed(FIRST_PART[:140_000])
        wait_until(job.workers)
        job.press_ctrl_c()
        status, messages = job.ending()
    assert (status, messages.count("\n")) == (130, 1), messages


def test_kill_9_leaves_no_workers(halfway, check_repeat):
    assert len(halfway.workers()) == 2
    halfway.kill_alone()
    check_repeat()


def test_a_dead_worker(halfway, check_repeat):
    halfway.workers()[0].kill()
    status, messages = halfway.ending(LAST_PART)
    assert status == 1
    assert "A worker process died" in messages
    check_repeat()


def test_a_full_disk(cli, check_repeat):
    assert "disk is full" in cli(*IN_PARALLEL, input=CORPUS, ok=False, **disk_of(1_500_000)).stderr
    check_repeat()


@pytest.mark.parametrize("size", [0, 100_000])
def test_a_full_disk_leaves_no_half_made_database(size, cli, tmp_path):
    assert "disk is full" in cli(*IN_PARALLEL, input=CORPUS, ok=False, **disk_of(size)).stderr
    assert not list(tmp_path.iterdir())


def test_a_disk_too_full_for_the_last_checkpoint_loses_nothing(cli, demo_path, tmp_path):
    record = json.dumps({"id": "new", "text": "Borax and zinc."})
    cli("ingest", demo_path, "-", input=record, **disk_of(size_of(demo_path) // 2))
    assert size_of(tmp_path / "demo.duckdb.wal")
    with lexdb.connect(demo_path) as database:
        assert texts_by_name(database)["new"] == "Borax and zinc."


def test_kill_9_while_the_database_is_made_leaves_no_draft_after_a_repeat(cli, tmp_path):
    with started(tmp_path, *IN_PARALLEL) as job:
        wait_until(lambda: any(tmp_path.iterdir()))
        job.kill_alone()
    cli(*IN_PARALLEL, input=prose(1))
    assert [path.name for path in tmp_path.iterdir()] == ["c.duckdb"]


def test_kill_9_with_a_large_log(cli, tmp_path, tmp_path_factory):
    records = [{**json.loads(line), "notes": "x" * 3_000_000} for line in prose(30).splitlines()]
    lines = [json.dumps(record) + "\n" for record in records]
    command = ("ingest", "c.duckdb", "-", "--workers", 1)
    with started(tmp_path, *command) as job:
        job.feed("".join(lines[:-1]))
        wait_until(lambda: size_of(tmp_path / "c.duckdb.wal") > 75_000_000)
        job.kill_alone()
    assert "Already in the corpus: 2" in cli(*command, input="".join(lines)).stderr
    reference = tmp_path_factory.mktemp("unbroken") / "c.duckdb"
    assert contents(tmp_path / "c.duckdb") == ingest_unbroken(reference, "".join(lines))


def test_the_log_of_a_deleted_database_is_not_replayed(halfway, tmp_path):
    halfway.kill_alone()
    (tmp_path / "c.duckdb").unlink()
    with lexdb.connect(tmp_path / "c.duckdb", create=True) as database:
        assert database.info()["documents"] == 0


def test_a_database_that_is_being_written_is_locked(halfway, cli, tmp_path, unbroken):
    message = cli("info", "c.duckdb", ok=False).stderr
    assert "is locked" in message and f"PID {halfway.pid}" in message
    assert halfway.ending(LAST_PART)[0] == 0
    assert contents(tmp_path / "c.duckdb") == unbroken


def test_kill_9_between_pubmed_updates(cli, tmp_path):
    files = [
        save(tmp_path / "1.xml", pubmed((1, "Gout."), (2, "Asthma."), (3, "Acne."))),
        save(tmp_path / "2.xml", pubmed((1, "Gout."), (2, "Asthma."), (1, "Gout and zinc."), (2, None))),
    ]
    command = ("ingest", "c.duckdb", *files, "-", "--workers", 1, "--batch-characters", 1)
    with started(tmp_path, *command) as job:
        job.feed("<PubmedArticleSet>" + " " * 200_000)  # more than a pipe holds, so the files are done
        job.kill_alone()
    summary = cli(*command, input=pubmed((3, None), (4, "Rickets."))).stderr
    assert "Deleted, as the input says: 1 document" in summary and "Replaced" not in summary
    with lexdb.connect(tmp_path / "c.duckdb") as database:
        assert texts_by_name(database) == {"1": "Gout and zinc.", "4": "Rickets."}
