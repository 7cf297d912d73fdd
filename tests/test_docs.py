import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import lexdb
from lexdb.cli.main import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = typer.main.get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_shown_in_use(name):
    assert any(f"lexdb {name}" in page.read_text("utf-8") for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_use_real_options_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    for name, rest in re.findall(r"(?m)(?:^ *|`)lexdb ([a-z-]+)( [^`\n|#]*)", text):
        if name in COMMANDS:
            options = {text for each in COMMANDS[name].params for text in each.opts + each.secondary_opts}
            assert set(re.findall(r" (--[a-z-]+)", rest)) <= options | {"--help"}, name
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_python_page_names_real_methods():
    owners = {"db": lexdb.Database, "run": lexdb.Run}
    named = re.findall(r"`(db|run)\.(\w+)", (ROOT / "docs/python.md").read_text("utf-8"))
    assert named
    assert [name for owner, name in named if not hasattr(owners[owner], name)] == []


def test_the_python_example_runs_as_a_script_after_the_demo(cli, tmp_path):
    cli("demo")
    (example,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"))
    (tmp_path / "example.py").write_text(example, "utf-8")
    result = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True)
    assert '"ethanol"' in result.stdout, result.stderr
    assert len((tmp_path / "substances.csv").read_text("utf-8").splitlines()) > 50
