import csv
import json
import re
from pathlib import Path

import duckdb
import pytest

from tests.ingest.corpora import PUBLIC_NAMES

PAGE = (Path(__file__).parents[2] / "docs" / "sql.md").read_text("utf-8")


@pytest.mark.parametrize(
    "query", re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL), ids=lambda query: query[:40]
)
def test_each_documented_query_finds_something(query, demo_template):
    with duckdb.connect(demo_template, read_only=True) as plain:
        assert plain.sql(query).fetchall()


@pytest.mark.parametrize("name", PUBLIC_NAMES)
def test_the_documented_columns_exist(name, demo_template):
    listed = re.search(rf"^\| `{name}` \|.*\|(.*)\|$", PAGE, re.MULTILINE)[1]
    with duckdb.connect(demo_template, read_only=True) as plain:
        assert set(re.findall(r"`(\w+)`", listed)) <= set(plain.sql(f"from {name}").columns)


def test_json_keeps_every_column_and_its_type(cli, demo_path):
    query = "select name, name, metadata, null::json as none, 5::hugeint as sum from documents"
    row = json.loads(cli("sql", demo_path, f"{query} order by document_id", "--format", "json").stdout)[0]
    assert row.pop("metadata")["date"] == "2011-03-15"
    assert row == {"name": "patent-01", "name_1": "patent-01", "none": None, "sum": 5}


def test_csv_guards_formulas(cli, demo_path):
    output = cli("sql", demo_path, "select '=1+1' as a, -1 as b, '[1]'::json as c", "--format", "csv").stdout
    assert list(csv.reader(output.splitlines())) == [["a", "b", "c"], ["'=1+1", "-1", "[1]"]]


def test_a_long_table_says_that_it_is_cut(cli, demo_path):
    assert "first 1,000 of 1,001 rows" in cli("sql", demo_path, "from range(1001)").stderr


def test_info_counts_what_the_views_hold(cli, demo_path):
    facts = json.loads(cli("info", demo_path, "--json").stdout)
    with duckdb.connect(demo_path) as plain:
        for name in ("documents", "tokens", "noun_phrases", "terms", "coordinations", "runs"):
            assert facts[name] == plain.sql(f"select count(*) from {name}").fetchall()[0][0] > 0
