import os
import shutil
import signal
import subprocess
import sys
import threading

import duckdb
import pytest

import lexdb
from tests.ingest.corpora import DEMO, PUBLIC_NAMES, save


@pytest.mark.parametrize("name", PUBLIC_NAMES)
def test_plain_duckdb_reads_each_public_name_and_its_comment(name, demo_template):
    with duckdb.connect(demo_template, read_only=True) as plain:
        rows = plain.sql(f"from {name}").fetchall()
        (comment,) = plain.execute(
            "select comment from duckdb_views() where view_name = ?", [name]
        ).fetchone()
    assert comment.startswith("One row per")
    assert rows or name in ("decisions", "mentions")


@pytest.mark.parametrize("name", ["main.duckdb", "temp.db", "terms", "lexdb.duckdb", "it's [a] b?c=d é.db"])
def test_any_file_name_serves(name, tmp_path):
    with lexdb.connect(tmp_path / name, create=True) as database:
        database.ingest(save(tmp_path / "a.txt", "The bath holds copper, nickel and zinc."))
    with lexdb.connect(tmp_path / name) as database:
        run = database.bootstrap({"METAL": ["copper"]}, method="basilisk-c")
        assert "zinc" in run.lexicon()["term"].to_pylist()


@pytest.mark.parametrize("name", ["no/folder.duckdb", "x" * 300, os.fsdecode(b"caf\xe9.duckdb")])
def test_a_path_that_cannot_be_made(name, tmp_path):
    with pytest.raises(lexdb.DatabaseError, match="Check the path"):
        lexdb.connect(tmp_path / name, create=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("table", ["other (x int)", "lexdb (x int)", "lexdb (format_version int)"])
def test_a_foreign_database_is_left_alone(table, tmp_path):
    path = tmp_path / "theirs.duckdb"
    with duckdb.connect(path) as plain:
        plain.execute(f"create table {table}")
    before = path.read_bytes()
    with pytest.raises(lexdb.DatabaseError, match="lexdb did not make"):
        lexdb.connect(path, create=True)
    assert path.read_bytes() == before


def test_a_database_that_was_cut_short(demo_path):
    demo_path.write_bytes(demo_path.read_bytes()[:20_000])
    with pytest.raises(lexdb.DatabaseError, match="Cannot use"):
        lexdb.connect(demo_path)


def test_readers_share_a_file_and_cannot_change_it(demo_path, cli):
    with lexdb.connect(demo_path, read_only=True) as database:
        assert "documents" in cli("info", demo_path).stdout
        with pytest.raises(lexdb.UsageError, match="read-only"):
            database.ingest(DEMO / "corpus.jsonl")
        with pytest.raises(lexdb.DatabaseError, match="locked"):
            lexdb.connect(demo_path)


def test_the_lock_outlasts_a_second_connection_and_a_look_at_the_folder(demo, tmp_path, cli):
    lexdb.connect(demo.path).close()
    save(tmp_path / "a.txt", "Borax.")
    assert demo.ingest(tmp_path).refused == []
    with pytest.raises(lexdb.InputError, match="the database itself"):
        demo.ingest(demo.path)
    assert "is locked" in cli("info", demo.path, ok=False).stderr


def test_a_failed_transaction_changes_nothing(demo):
    with pytest.raises(ZeroDivisionError), demo.transaction():
        demo.rows("delete from stored_documents")
        raise ZeroDivisionError
    assert demo.info()["documents"] == 42


def test_running_out_of_memory_is_explained(demo_path):
    with (
        lexdb.connect(demo_path, memory_limit="20MB", threads=1) as database,
        pytest.raises(lexdb.DatabaseError, match="memory_limit"),
    ):
        database.sql("select list(range) from range(20_000_000)")


def test_what_a_killed_process_spilled_is_cleared(demo_path, tmp_path):
    script = (
        "import lexdb, os; database = lexdb.connect('demo.duckdb', memory_limit='20MB', threads=1);"
        "database.rows('create temp table t as select md5(range::text) from range(700_000)'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert list((tmp_path / "demo.duckdb.tmp").iterdir())
    lexdb.connect(demo_path).close()
    assert list(tmp_path.iterdir()) == [demo_path]


def test_ctrl_c_in_a_query_is_ctrl_c_and_the_handle_still_works(demo):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            demo.sql("select sum(hash(range)) from range(3_000_000_000)")
    finally:
        signal.signal(signal.SIGINT, handler)
    assert demo.info()["documents"] == 42


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("delete from stored_documents", "read-only"),
        ("select 1; drop view terms", "read-only"),
        ("copy terms to 'terms.csv'", "read-only"),
        ("", "read-only"),
        ("select error('interrupted')", "interrupted"),
        ("from read_csv('missing.csv')", "missing.csv"),
        ("from term", "terms"),
    ],
)
def test_a_wrong_query_is_the_users_mistake(query, message, demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(lexdb.UsageError, match=message):
        demo.sql(query)


def test_repeated_column_names_are_numbered(demo):
    rows = demo.sql("select 1 as a, 2 as a, 3 as a_1, ? as a", [4]).to_pylist()
    assert rows == [{"a": 1, "a_2": 2, "a_1": 3, "a_3": 4}]


def test_a_closed_database_says_so(demo_path):
    with lexdb.connect(demo_path) as database:
        run = database.run()
    for call in (run.lexicon, database.info, database.runs, lambda: database.ingest(demo_path.parent)):
        with pytest.raises(lexdb.DatabaseError, match="Connect again"):
            call()


def test_a_log_from_another_copy_is_named(demo, tmp_path):
    demo.rows("checkpoint")
    demo.reject(["zinc"], class_name="SUBSTANCE")
    with lexdb.connect(tmp_path / "other.duckdb", create=True):
        pass
    shutil.copy(f"{demo.path}.wal", tmp_path / "other.duckdb.wal")
    with pytest.raises(lexdb.DatabaseError, match="from another copy"):
        lexdb.connect(tmp_path / "other.duckdb")


@pytest.mark.parametrize(
    "call",
    [
        lambda database, name: database.bootstrap({name: ["zinc"]}),
        lambda database, name: database.bootstrap({"METAL": ["zinc"]}, run=name),
        lambda database, name: database.run().lexicon(name),
        lambda database, name: database.sql(f"select '{name}'"),
        lambda database, name: database.sql("select ?", [name]),
    ],
)
def test_a_name_that_is_not_unicode_is_the_users_mistake(call, demo):
    with pytest.raises(lexdb.UsageError, match="not UTF-8"):
        call(demo, "caf\udce9")


def test_ingest_says_that_it_takes_paths(demo):
    with pytest.raises(lexdb.UsageError, match="takes paths"):
        demo.ingest([{"id": "a", "text": "Zinc."}])
