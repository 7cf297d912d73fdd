"""A user's mistake gets one message, and changes no file."""

import duckdb
import pytest

import lexdb
from tests.ingest.corpora import jsonl, save, texts_by_name


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("info", "dmeo.duckdb"), "no database at dmeo.duckdb"),
        (("bootstrap", "dmeo.duckdb", "--seeds", "a.jsonl"), "no database at dmeo.duckdb"),
        (("ingest", "a.jsonl", "demo.duckdb"), "first argument"),
        (("ingest", "typo.jsonl", "a.jsonl"), "first argument"),
        (("ingest", "corpus", "new.duckdb"), "first argument"),
        (("sql", "from terms", "demo.duckdb"), "first argument"),
        (("ingest", "theirs.duckdb", "a.jsonl"), "lexdb did not make"),
        (("ingest", "newer.duckdb", "a.jsonl"), "Upgrade lexdb"),
        (("ingest", "new.duckdb", "b.jsonl"), "no file or folder 'b.jsonl'"),
        (("ingest", "new.duckdb", "a.jsonl", "--memory-limit", "lots"), "such as 2GB"),
        (("ingest", "new.duckdb", "a.jsonl", "--on-conflict", "merge"), "error, replace, keep"),
        (("ingest", "new.duckdb", "a.jsonl", "--scheduler", "nonsense://"), "Check --scheduler"),
    ],
)
def test_one_message_and_no_change(arguments, message, cli, demo_path, tmp_path):
    save(tmp_path / "a.jsonl", jsonl(("a", "Zinc.")))
    duckdb.connect(tmp_path / "theirs.duckdb").close()
    with duckdb.connect(tmp_path / "newer.duckdb") as newer:
        newer.execute("create table lexdb as select 99 as format_version")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = cli(*arguments, ok=False)
    assert message in result.stderr
    assert (result.stderr.count("\n"), result.stdout) == (1, "")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_malformed_record_is_named_and_what_came_before_stays(cli, tmp_path):
    save(tmp_path / "a.jsonl", jsonl(("a", "Zinc."), ("b", "Tin.")) + "{broken\n" + jsonl(("c", "Lead.")))
    command = ("ingest", "c.duckdb", "a.jsonl", "--batch-characters", 1, "--workers", 2)
    message = cli(*command, ok=False).stderr
    assert "a.jsonl, line 3" in message and "--skip-bad" in message
    with lexdb.connect(tmp_path / "c.duckdb") as database:
        assert list(texts_by_name(database)) == ["a", "b"]
        assert database.info()["is_ingest_finished"]
    summary = cli(*command, "--skip-bad").stderr
    assert "Added 1 document " in summary and "Skipped 1 malformed record" in summary


def test_the_demo_keeps_out_of_a_folder_with_the_users_own_input(cli, tmp_path):
    (tmp_path / "input").mkdir()
    save(tmp_path / "input" / "corpus.jsonl", jsonl(("a", "Zinc.")))
    assert "Name a new folder" in cli("demo", ".", ok=False).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["input"]
