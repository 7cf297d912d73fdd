import random

import pytest

import lexdb
from tests.ingest.corpora import jsonl


def row_groups(database, table):
    return database.value(f"select count(distinct row_group_id) from pragma_storage_info('{table}')")


@pytest.fixture
def heavy(tmp_path):
    """A database with 16 MB of text that does not compress, which is never tokenized."""
    text = random.Random(0).randbytes(16_000_000).hex()
    with lexdb.connect(tmp_path / "heavy.duckdb", create=True) as database:
        database.rows("insert into stored_documents (document_id, name, text) values (0, 'heavy', ?)", text)
    return database.path


def test_stored_text_is_not_written_again_when_more_comes(heavy, tmp_path):
    size = heavy.stat().st_size
    (tmp_path / "more.jsonl").write_text(jsonl(("more", "Zinc and tin.")))
    with lexdb.connect(heavy) as database:
        database.ingest(tmp_path / "more.jsonl")
    with lexdb.connect(heavy) as database:  # nor by a later command
        database.rows("insert into seed_files values ('seeds.txt')")
    assert heavy.stat().st_size < 1.25 * size


def test_small_writes_do_not_keep_a_block_each(demo_path):
    for number in range(12):
        with lexdb.connect(demo_path) as database:
            database.rows("insert into stored_decisions (class, key) values ('X', ?)", str(number))
    with lexdb.connect(demo_path, read_only=True) as database:
        assert row_groups(database, "stored_decisions") <= 3
