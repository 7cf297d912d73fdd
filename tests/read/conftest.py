import pytest

from lexdb.read.corpus import CorpusReader, ReadOptions


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture(scope="session")
def read():
    return lambda *paths, **options: list(CorpusReader(paths, ReadOptions(**options)))


@pytest.fixture(scope="session")
def samples(pytestconfig):
    return pytestconfig.rootpath / "fixtures" / "formats"
