import pytest
from rich.console import Console
from typer.testing import CliRunner

from lexdb.cli.main import app
from tests.conftest import DEMO

GOLD = DEMO / "gold.jsonl"


@pytest.fixture
def shown(demo_template, monkeypatch):
    """What a command prints on a terminal of some width."""

    def show(width, command, *arguments):
        terminal = Console(width=width, height=24, force_terminal=True, color_system=None)
        monkeypatch.setattr("lexdb.cli.console.out", terminal)
        first = [] if command == "agreement" else [demo_template]
        result = CliRunner().invoke(app, [command, *map(str, [*first, *arguments])], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return show


@pytest.mark.parametrize(
    "command",
    [
        ("runs",),
        ("runs", "--show", "basilisk-c"),
        ("patterns",),
        ("suggest", "copper", "nickel", "zinc", "asthma"),
        ("search", "--class", "DISEASE"),
        ("agreement", GOLD, GOLD),
        ("sql", "select * from runs"),
        ("sql", "select * from lexicon order by rank, class limit 30"),
    ],
    ids=lambda command: command[0],
)
def test_tables_fit_80_columns_with_every_word_whole(shown, command):
    narrow, wide = shown(80, *command), shown(1000, *command)
    assert max(map(len, narrow.splitlines())) <= 80
    assert set(narrow.replace("─", "").split()) == set(wide.replace("─", "").split()) != set()


def test_runs_takes_a_line_a_class(shown):
    assert [line.split()[3:] for line in shown(80, "runs").splitlines()[2:]] == [
        [name, "40", "reached", "its", "size", "of", "40"] for name in ("DISEASE", "SUBSTANCE")
    ]
