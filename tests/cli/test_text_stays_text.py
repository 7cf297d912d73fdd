"""Control codes, Rich markup and quotes in users' text are shown, never obeyed."""

import os
import sys

import pexpect
import pytest

import lexdb
from tests.ingest.corpora import jsonl, save

ODD = "[red]a\x1b]0;b\x07\x9b';--:smile:"
SHOWN = r"[red]a\x1b]0;b\x07\x9b';--:smile:"


@pytest.fixture
def terminal(tmp_path):
    def run(*arguments):
        child = pexpect.spawn(
            sys.executable,
            ["-m", "lexdb", *arguments],
            cwd=tmp_path,
            env={**os.environ, "TERM": "xterm", "COLUMNS": "300"},
            encoding="utf-8",
            timeout=120,
        )
        screen = child.read()
        child.close()
        assert not any(code in screen for code in ("\x1b]0;", "\x07", "\x9b", "Traceback")), screen
        return screen

    return run


def test_in_ids_and_file_names(terminal, tmp_path):
    save(tmp_path / f"corpus/{ODD}.pdf", "%PDF-1.4")
    save(tmp_path / "corpus/a.jsonl", jsonl((f"[/]{ODD}", "Zinc.")))
    assert f"{SHOWN}.pdf" in terminal("ingest", "c.duckdb", "corpus")
    save(tmp_path / "b.jsonl", jsonl((f"[/]{ODD}", "Tin.")))
    assert f"[/]{SHOWN}" in terminal("ingest", "c.duckdb", "b.jsonl")
    with lexdb.connect(tmp_path / "c.duckdb") as database:
        assert database.value("select name from documents") == f"[/]{ODD}"
    for form in ("table", "csv"):
        assert f"[/]{SHOWN}" in terminal("sql", "c.duckdb", "select name from documents", "--format", form)


def test_in_terms_and_in_names_of_classes_and_runs(terminal, demo_path, tmp_path):
    save(tmp_path / "seeds.txt", "copper\nnickel\n[/]x\x1b]0;y\x07z\n")
    options = (f"--seeds=[/]{ODD}=seeds.txt", f"--run=[/run]{ODD}", "--method=basilisk-c", "--size=5")
    assert f"[/]{SHOWN}: 5 terms" in terminal("bootstrap", "demo.duckdb", *options)
    assert f"[/run]{SHOWN}" in terminal("runs", "demo.duckdb")


def test_in_an_export_to_the_terminal(terminal, demo_path):
    with lexdb.connect(demo_path) as database:
        database.bootstrap({"METAL": ["copper", ODD]}, method="basilisk-c", iterations=1)
    assert SHOWN in terminal("export", "demo.duckdb")
