"""The commands that inspect and correct a lexicon."""

import typer

from . import deciding, exploring, reviewing

app = typer.Typer()
for group in (exploring, reviewing, deciding):
    app.add_typer(group.app)
