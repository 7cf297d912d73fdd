"""`lexdb train-tagger`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command("train-tagger")
def train_tagger(
    treebanks: Annotated[
        list[Path],
        typer.Argument(metavar="TREEBANK...", help="CoNLL-U files, gzipped or not, or folders of them."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the treebanks.")] = 16,
    seed: Annotated[int, typer.Option(min=0, help="The same seed and treebanks give the same model.")] = 0,
) -> None:
    """Train the built-in tagger on your own treebanks.

    Example: lexdb train-tagger ewt-train.conllu mine.conllu -o tagger.npz
    """
    from rich.console import Console
    from rich.progress import Progress

    from lexdb.annotate import training

    console = Console(stderr=True, markup=False, highlight=False)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Training", total=1)
        words = training.train_tagger(
            treebanks,
            output,
            seed=seed,
            epochs=epochs,
            progress=lambda done: bar.update(task, completed=done),
        )
    console.print(f"Trained on {words:,} words and wrote {output}.", soft_wrap=True)
