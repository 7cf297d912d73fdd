"""The command line of the benchmarks that come in parts: DATA --work FOLDER [PART...]"""

import argparse
from pathlib import Path


class PartsParser(argparse.ArgumentParser):
    def __init__(self, description, parts):
        super().__init__(description=description, formatter_class=argparse.RawTextHelpFormatter)
        self.parts = list(parts)
        self.add_argument("data", type=lambda path: Path(path).resolve())
        self.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; default: all")
        self.add_argument("--work", type=Path, required=True, help="for inputs and databases")

    def parse(self, words=None):
        """The arguments, with every part if none is named. This makes the work folder."""
        arguments = self.parse_intermixed_args(words)
        if unknown := set(arguments.parts) - set(self.parts):
            self.error(f"there is no part {min(unknown)}")
        arguments.parts = arguments.parts or self.parts
        arguments.work.mkdir(parents=True, exist_ok=True)
        return arguments
