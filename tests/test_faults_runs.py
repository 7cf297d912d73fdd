"""Each fault really happens to `lexdb bootstrap` and `lexdb export`."""

import shutil

import pytest

import lexdb
from tests.ingest.corpora import DEMO, contents
from tests.ingest.processes import disk_of, size_of, started, wait_until

OPTIONS = {"method": "basilisk-c", "run": "long", "iterations": 30}
BOOTSTRAP = (
    "bootstrap",
    "demo.duckdb",
    "--seeds",
    DEMO / "seeds",
    *(f"--{n}={v}" for n, v in OPTIONS.items()),
)
EXPORT = ("export", "demo.duckdb", "-o", "out/terms.csv")
LEARNED = ("lexicon", "(select * exclude (seconds) from iterations)")
MANY = 150_000


@pytest.fixture(scope="module")
def unbroken(demo_template, tmp_path_factory):
    path = shutil.copy(demo_template, tmp_path_factory.mktemp("unbroken"))
    with lexdb.connect(path) as database:
        database.bootstrap(DEMO / "seeds", **OPTIONS)
    return contents(path, LEARNED)


@pytest.mark.parametrize("fault", ["ctrl-c", "kill -9", "full disk"])
def test_bootstrap(fault, demo_path, tmp_path, cli, unbroken):
    if fault == "full disk":
        assert "disk is full" in cli(*BOOTSTRAP, ok=False, **disk_of(12_000)).stderr
    else:
        with started(tmp_path, *BOOTSTRAP) as job:
            assert any("iteration 1," in line for line in job.stderr)
            if fault == "kill -9":
                job.kill_alone()
            else:
                job.press_ctrl_c()
                assert job.ending()[0] == 130
    with lexdb.connect(demo_path, read_only=True) as database:
        assert "interrupted" in database.value("select stop_reason from runs where run = 'long'")
    cli(*BOOTSTRAP)
    assert contents(demo_path, LEARNED) == unbroken


@pytest.fixture
def earlier_export(demo_path, tmp_path):
    """The run gets enough terms for its export to be caught in the act."""
    with lexdb.connect(demo_path) as database:
        database.rows(
            "insert into stored_lexicon by name select 'basilisk-c' as run, 'DISEASE' as class,"
            " 'term ' || range as key, key as term, 0 as iteration, 0 as place from range(?)",
            MANY,
        )
    (tmp_path / "out").mkdir()
    (tmp_path / "out/terms.csv").write_text("earlier")
    return tmp_path / "out/terms.csv"


@pytest.mark.parametrize("fault", ["ctrl-c", "kill -9", "full disk"])
def test_export(fault, earlier_export, tmp_path, cli):
    folder = earlier_export.parent
    if fault == "full disk":
        assert "Nothing was changed" in cli(*EXPORT, ok=False, **disk_of(50_000)).stderr
    else:
        with started(tmp_path, *EXPORT) as job:
            wait_until(lambda: any(map(size_of, folder.glob(".lexdb-*/*"))))
            if fault == "kill -9":
                job.kill_alone()
            else:
                job.press_ctrl_c()
                assert job.ending()[0] == 130
    assert earlier_export.read_text() == "earlier"
    cli(*EXPORT)
    with lexdb.connect(tmp_path / "demo.duckdb", read_only=True) as database:
        assert earlier_export.read_text().count("\n") == 1 + database.value("select count(*) from lexicon")
    assert fault == "kill -9" or list(folder.iterdir()) == [earlier_export]


def test_a_repeat_clears_the_draft_of_a_killed_export(earlier_export, tmp_path, cli):
    with started(tmp_path, *EXPORT) as job:
        wait_until(lambda: any(earlier_export.parent.glob(".lexdb-*")))
        job.kill_alone()
    cli(*EXPORT)
    assert list(earlier_export.parent.iterdir()) == [earlier_export]


@pytest.mark.parametrize("target", ["demo.duckdb", "demo.duckdb.wal", "link.csv", "more.txt", "seeds.txt"])
def test_export_overwrites_neither_the_database_nor_an_input(target, demo_path, tmp_path, cli):
    (tmp_path / "more.txt").write_text("Borax and zinc.")
    (tmp_path / "seeds.txt").write_text("copper\nnickel\n")
    (tmp_path / "link.csv").symlink_to(demo_path)
    with lexdb.connect(demo_path) as database:
        database.ingest(tmp_path / "more.txt")
        database.bootstrap(tmp_path / "seeds.txt", method="basilisk-c", iterations=1)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "will not overwrite" in cli("export", demo_path, "--format=csv", "-o", target, ok=False).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
