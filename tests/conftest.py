import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import lexdb

DEMO = Path(__file__).parent.parent / "fixtures" / "demo"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def demo_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    with lexdb.connect(path, create=True) as database:
        database.ingest(DEMO / "corpus.jsonl")
        database.bootstrap(DEMO / "seeds", method="basilisk-c", size=40)
    return path


@pytest.fixture
def demo_path(demo_template, tmp_path):
    """The test's own copy of the demo corpus, with the run "basilisk-c" of 40 terms a class."""
    return shutil.copy(demo_template, tmp_path / "demo.duckdb")


@pytest.fixture
def demo(demo_path):
    with lexdb.connect(demo_path) as database:
        yield database


@pytest.fixture
def corpus_of(tmp_path):
    """Makes an open database of the given texts, named d0, d1 and so on."""
    opened = []

    def make(*texts, **options):
        source = tmp_path / f"corpus{len(opened)}.jsonl"
        source.write_text(
            "".join(json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in enumerate(texts))
        )
        opened.append(lexdb.connect(source.with_suffix(".duckdb"), create=True))
        opened[-1].ingest(source, **options)
        return opened[-1]

    yield make
    for database in opened:
        database.close()


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in the test's folder, and checks its status and that it shows no traceback."""

    def run(*arguments, ok=True, **options):
        command = [sys.executable, "-m", "lexdb", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path, **options)
        assert "Traceback" not in result.stderr, result.stderr
        assert (result.returncode == 0) == ok, result.stderr
        return result

    return run
