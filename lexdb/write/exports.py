"""A run's lexicon, as files for other tools."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.errors import LexdbError, UsageError
from lexdb.runs import RunHandle, same_class
from lexdb.store import Store
from lexdb.write.formats import FORMATS, Content, choose_format
from lexdb.write.output import Location, output_file

Destination = Location | BinaryIO

BASE_IRI = "urn:lexdb:"
_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\]*')


def export(
    run: RunHandle | Sequence[RunHandle],
    path: Destination,
    *,
    format: str | None = None,
    class_name: str | None = None,
    size: int | None = None,
    base_iri: str = BASE_IRI,
) -> int:
    """Write the lexicon of a run, or of several together, and return its number of terms.

    `path` is a file or a binary stream; for txt and gate it may be a folder, which gets a list per class.
    The format follows the file's ending unless given. `size` counts learned terms a class, in each run.
    """
    runs = [run] if isinstance(run, RunHandle) else list(run)
    if not runs:
        raise UsageError("Name at least one run to export.")
    if not _IRI.fullmatch(base_iri):
        raise UsageError(f"{base_iri!r} is not an IRI. Give one such as https://example.org/lexicon/.")
    store, target = runs[0].store, _as_path(path)
    format = choose_format(format, target)
    table = _lexicon(runs, class_name, size)
    if FORMATS[format].has_spellings:
        table = store.query("write/spelled", exported=table)
    separator = "" if base_iri.endswith(("/", "#", ":")) else "/"
    content = Content(store, table, ", ".join(run.name for run in runs), base_iri + separator)
    if target and format in ("txt", "gate") and _is_folder(target):
        _make_folder(target)
        _write_class_lists(content, format, target, index=target / "lists.def" if format == "gate" else None)
    elif target and format == "gate" and target.suffix.lower() == ".def":
        _write_class_lists(content, format, target.parent, index=target)
    else:
        with _opened(path, store) as stream:
            FORMATS[format].write(content, stream)
    return len(table)


def export_table(store: Store, table: pa.Table, path: Destination, *, format: str | None = None) -> None:
    """Write any table, such as the learned patterns, in one of the formats that have columns."""
    suitable = [name for name, candidate in FORMATS.items() if candidate.suits_any_table]
    chosen = FORMATS[choose_format(format, _as_path(path), among=suitable)]
    with _opened(path, store) as stream:
        chosen.write(Content(store, table), stream)


def _lexicon(runs: list[RunHandle], class_name: str | None, size: int | None) -> pa.Table:
    if class_name is not None:
        # If no run has the class, the first says what it has.
        runs = [run for run in runs if same_class(class_name, run.classes) in run.classes] or runs[:1]
    tables = [run.keyed_lexicon(class_name, size=size) for run in runs]
    if len(tables) == 1:
        return tables[0]
    numbered = (table.append_column("run_order", pa.repeat(n, len(table))) for n, table in enumerate(tables))
    return runs[0].store.query("write/merged", run_lexicons=pa.concat_tables(numbered))


def _write_class_lists(content: Content, format: str, folder: Path, *, index: Path | None) -> None:
    """A list per class, and GATE's index of them. No file is replaced until all are written."""
    stems = _file_stems(pc.unique(content.table["class"]).to_pylist())
    with ExitStack() as drafts:
        index_stream = index and drafts.enter_context(_opened(index, content.store))
        for class_name, stem in stems.items():
            name = f"{index.stem.replace(':', '_')}-{stem}.lst" if index else f"{stem}.txt"
            terms = content.table.filter(pc.field("class") == class_name)
            stream = drafts.enter_context(_opened(folder / name, content.store))
            FORMATS[format].write(content._replace(table=terms), stream)
            stream.flush()
            if index_stream:
                index_stream.write(f"{name}:{stem}\n".encode())
                index_stream.flush()


def _file_stems(classes: list[str]) -> dict[str, str]:
    """Per class, a name that is safe as a file's and as GATE's major type, and is no other's."""
    stems: dict[str, str] = {}
    for class_name in classes:
        stem = re.sub(r"[^\w-]", "_", class_name)
        while same_class(stem, stems.values()) in stems.values():
            stem += "_"
        stems[class_name] = stem
    return stems


def _as_path(path: Destination) -> Path | None:
    return Path(path).expanduser() if isinstance(path, str | os.PathLike) else None


def _is_folder(path: Path) -> bool:
    return path.is_dir() if path.exists() else not path.suffix


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise LexdbError(f"Cannot make the folder {folder}: {error.strerror}. Check its parent.") from error


@contextmanager
def _opened(path: Destination, store: Store) -> Iterator[BinaryIO]:
    if isinstance(path, str | os.PathLike):
        with output_file(path, store=store) as draft, draft.open("wb") as stream:
            yield stream
    else:
        yield path
