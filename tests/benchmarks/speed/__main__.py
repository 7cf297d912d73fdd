"""Time, memory and disk of whole processes, printed as Markdown.

python -m tests.benchmarks.speed DATA --work FOLDER [PART...]

Memory is the peak of the resident memory summed over a process and its workers. Run it on idle cores.
"""

import os
import platform
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import psutil

from tests.benchmarks.arguments import PartsParser
from tests.benchmarks.speed import features, memory, peers, scale
from tests.benchmarks.speed.processes import warm_up

PARTS = {part.__name__.rpartition(".")[2]: part.run for part in (features, peers, memory, scale)}


def parse_arguments():
    parser = PartsParser(__doc__, PARTS)
    parser.add_argument("--keep", action="store_true", help="leave each part's files in the work folder")
    parser.add_argument("--fraction", type=float, default=1, help="for a quick check: shrinks every input")
    parser.add_argument("--only", default="", help="features: a regular expression for those to time")
    parser.add_argument("--spacy-model", default="en_core_web_sm", help="peers: a package or a folder")
    parser.add_argument("--tokens", type=float, default=300e6, help="scale: how many to generate")
    arguments = parser.parse()
    if not 0 < arguments.fraction <= 1:
        parser.error("--fraction must be above 0, and 1 at most")
    return arguments


def main():
    arguments = parse_arguments()
    print(
        f"{os.cpu_count()} cores ({platform.machine()}), {psutil.virtual_memory().total / 1e9:.0f} GB, "
        f"Python {platform.python_version()}, DuckDB {duckdb.__version__}. "
        f"Inputs at {arguments.fraction:.0%} of their full size.\n",
        flush=True,
    )
    warm_up()
    for name in arguments.parts:
        with TemporaryDirectory(prefix=f"{name}-", dir=arguments.work.resolve()) as folder:
            PARTS[name](arguments, Path(folder))
            if arguments.keep:
                shutil.move(folder, f"{folder}-kept")


if __name__ == "__main__":
    main()
