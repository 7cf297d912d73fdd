"""Single keys from a terminal."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# An arrow key arrives as a sequence that ends in a letter, which is no answer.
_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|[^\x1b])?|.", re.DOTALL)

if sys.platform == "win32":
    import typer

    @contextmanager
    def pressed_keys() -> Iterator[Iterator[str]]:
        yield iter(typer.getchar, "")

else:
    import termios
    import tty

    @contextmanager
    def pressed_keys() -> Iterator[Iterator[str]]:
        """The terminal stays in one mode throughout: switching for each key would drop those typed ahead."""
        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal)
            bursts = iter(lambda: os.read(terminal, 1024), b"")
            yield (key for burst in bursts for key in _KEY.findall(burst.decode("latin-1")))
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
