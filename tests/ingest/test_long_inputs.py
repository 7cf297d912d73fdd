"""Inputs on which anything worse than linear time would never end."""

import lexdb
from tests.ingest.corpora import save
from tests.ingest.processes import PATIENCE


def ingested(text, cli, tmp_path, *options):
    cli("ingest", "c.duckdb", save(tmp_path / "long.txt", text), *options, timeout=PATIENCE)
    return lexdb.connect(tmp_path / "c.duckdb", read_only=True)


def test_a_20_mb_line_with_no_full_stop(cli, tmp_path):
    clause = "the electroplating composition contains polyethylene derivatives while "
    repeats = 20_000_000 // len(clause)
    with ingested(clause * repeats, cli, tmp_path) as database:
        assert database.info()["tokens"] == 7 * repeats


def test_100_000_nouns_in_a_row(cli, tmp_path):
    with ingested("copper steel valve housing " * 25_000, cli, tmp_path) as database:
        assert database.info()["tokens"] == 100_000


def test_a_list_of_10_000_conjuncts(cli, tmp_path):
    conjuncts = ", ".join(f"C{number} alloy" for number in range(9_999))
    with ingested(f"The bath holds {conjuncts} and zinc.", cli, tmp_path, "--memory-limit=150MB") as database:
        assert database.value("select max(size) from coordinations") == 10_000
