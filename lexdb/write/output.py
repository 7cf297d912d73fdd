"""Output files that appear whole or not at all, and never in place of the user's data."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lexdb.drafts import draft_of
from lexdb.errors import LexdbError, UsageError
from lexdb.store import Store, is_duckdb

Location = str | os.PathLike[str]
_FOREIGN_ENDINGS = (".docx", ".ods", ".pdf", ".xls", ".xlsx")
_HEADER_BYTES = 1000
_ENCODING_BYTES = b"\x00\xef\xbb\xbf\xfe\xff"  # byte order marks, and the padding of UTF-16
_DECISION_COLUMN = re.compile(rb'(?i)^(?!\{)(.*[,;\t])? *"?decision"? *([,;\t]|\r?$)')


@contextmanager
def output_file(
    path: Location, *, store: Store | None = None, inputs: Iterable[Location] = (), replace: bool = True
) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` if the block ends well.

    A file that the user fills in needs `replace=False`: an earlier one may have been edited in any way.
    """
    target = Path(path).expanduser()
    try:
        if target.is_char_device() or target.is_fifo():  # such as /dev/stdout
            yield target
            return
        target = target.resolve()
        _refuse_to_overwrite(target, store, inputs, replace)
        with draft_of(target) as draft:
            yield draft
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LexdbError(f"Cannot write {path}: {error.strerror or error}. Nothing was changed.") from error


def _refuse_to_overwrite(
    target: Path, store: Store | None, inputs: Iterable[Location], replace: bool
) -> None:
    if target.is_dir():
        raise UsageError(f"{target} is a folder. Name a file to write.")
    if (store and target in store.own_files()) or (target.exists() and is_duckdb(target)):
        raise UsageError(
            f"{target} is a database, and lexdb will not overwrite it. Name another output file."
        )
    if target.suffix.lower() in _FOREIGN_ENDINGS:
        raise UsageError(
            f"lexdb writes no {target.suffix} files. Use .csv for a table, or .html for a report."
        )
    if not target.exists():
        return
    with target.open("rb") as file:
        header = file.readline(_HEADER_BYTES).translate(None, _ENCODING_BYTES)
    if header and (not replace or _DECISION_COLUMN.search(header)):
        raise UsageError(f"{target} may hold your decisions. Name another output file, or delete it.")
    is_input = any(target.is_relative_to(Path(path).resolve()) for path in inputs)
    if is_input or (store and store.execute("inspect/is_input", path=str(target)).fetchall()):
        raise UsageError(f"{target} is an input, and lexdb will not overwrite it. Name another output file.")
