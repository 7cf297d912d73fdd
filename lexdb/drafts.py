"""Making a file beside its place, so that it appears whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A path to write to and then rename to `target`. Drafts that a killed process left for it go first."""
    prefix = f".lexdb-{crc32(os.fsencode(target.name)):08x}-"
    for stray in target.parent.glob(f"{prefix}*"):
        shutil.rmtree(stray, ignore_errors=True)
    with TemporaryDirectory(dir=target.parent, prefix=prefix) as folder:
        yield Path(folder, f"draft{target.suffix}")
