"""The demo command."""

import shlex
from importlib.resources import as_file, files
from itertools import zip_longest
from pathlib import Path
from shutil import copytree
from typing import Annotated

import typer

import lexdb

from .console import counted, out, plain, print_rows, say
from .learning import print_outcome

app = typer.Typer()
_TERMS_SHOWN = 15


@app.command(epilog="Example: lexdb demo")
def demo(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write.")] = Path("lexdb-demo"),
) -> None:
    """Learn substances and diseases from a small bundled corpus."""
    inputs = folder / "input"
    if not inputs.exists():
        with as_file(files("lexdb.fixtures")) as fixtures:
            copytree(fixtures / "demo", inputs)
    elif not all((inputs / name).exists() for name in ("corpus.jsonl", "gold.jsonl", "seeds")):
        raise lexdb.UsageError(f"{inputs} is not an earlier demo's input. Name a new folder: lexdb demo DIR")
    db, lexicon = folder / "demo.duckdb", folder / "lexicon.csv"
    with lexdb.connect(db, create=True) as database:
        database.ingest(inputs / "corpus.jsonl")
        facts = database.info()
        documents = counted(facts["documents"], "model-written document")
        say(f"The corpus has {documents}, {counted(facts['tokens'], 'token')}.")
        run = database.bootstrap(inputs / "seeds")
        print_outcome(run)
        # The user may have edited an earlier demo's file.
        if not lexicon.exists():
            run.export(lexicon)
        learned = [
            [row["term"] for row in run.lexicon(name, size=_TERMS_SHOWN).to_pylist() if row["iteration"]]
            for name in run.classes
        ]
        print_rows(run.classes, zip_longest(*learned), title="The first terms learned")
    say(f"\nThe database is {db}, and the lexicon is {lexicon}. Try next:")
    for command, *arguments in (
        ("explain", next(term for terms in learned for term in terms)),
        ("review",),
        ("search", "--class", "DISEASE"),
        ("sql", "select class, count(*) from lexicon group by class"),
        ("evaluate", str(inputs / "gold.jsonl")),
        ("report", "-o", str(folder / "report.html")),
    ):
        out.print(plain("  " + shlex.join(["lexdb", command, str(db), *arguments])), soft_wrap=True)
