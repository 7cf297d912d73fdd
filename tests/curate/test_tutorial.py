"""Runs the tutorial's commands in order. What it shows of their output must be in what they print."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pexpect
from typer.testing import CliRunner

from lexdb.cli.main import app

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"


def test_the_tutorial(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = "".join(re.findall(r"```console\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL))
    steps = [step.splitlines() for step in re.split(r"^\$ ", script, flags=re.MULTILINE)[1:]]
    assert len(steps) > 15
    for command, *shown in steps:
        program, *arguments = shlex.split(command)
        if program == "cd":
            monkeypatch.chdir(*arguments)
        elif program != "lexdb":
            subprocess.run(command, shell=True, check=True)
        elif arguments[0] == "review" and "-o" not in arguments:
            screen, status = pexpect.run(
                shlex.join([sys.executable, "-m", *shlex.split(command)]),
                events={r"\[q\]uit": "q"},
                withexitstatus=True,
                timeout=120,
            )
            assert status == 0 and b"Saved" in screen
        else:
            result = CliRunner().invoke(app, arguments, input="y\n", catch_exceptions=False)
            assert result.exit_code == 0, result.output
            printed = " ".join(result.output.split())
            for piece in (piece for line in shown for piece in line.split("…")):
                assert " ".join(piece.split()) in printed, f"{command}\n{result.output}"
