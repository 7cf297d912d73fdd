import shutil

import pytest

import lexdb
from tests.conftest import DEMO


@pytest.fixture(scope="session")
def ensemble_template(demo_template, tmp_path_factory):
    path = shutil.copy(demo_template, tmp_path_factory.mktemp("ensemble"))
    with lexdb.connect(path) as database:
        database.bootstrap(DEMO / "seeds", size=60)
    return path


@pytest.fixture(scope="session")
def ensemble(ensemble_template):
    """The demo's ensemble run of 60 terms a class, read-only."""
    with lexdb.connect(ensemble_template, read_only=True) as database:
        yield database.run()


@pytest.fixture
def terms_of():
    def of(run, class_name=None, origin=None):
        return [row["term"] for row in run.lexicon(class_name).to_pylist() if origin in (None, row["origin"])]

    return of


@pytest.fixture
def decisions_of():
    def of(database):
        rows = database.rows("select class, term, decision from decisions")
        return {(class_name, term): decision for class_name, term, decision in rows}

    return of
