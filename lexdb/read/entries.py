"""Finds the files behind the paths that a user gives, and those inside archives."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO

from lexdb.errors import InputError
from lexdb.read import limits
from lexdb.read.input_file import STANDARD_INPUT, InputFile, MalformedError, RefusedError
from lexdb.surrogates import storable

# What a cut-off, damaged or unreadable file raises, at any layer of packing.
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)

HIDDEN = "hidden"

_COMPRESSIONS: list[tuple[bytes, Callable[[BinaryIO], Any]]] = [
    (rb"\x1f\x8b", gzip.open),
    (rb"BZh[1-9](1AY&SY|\x17rE8P)", bz2.open),
    (rb"\xfd7zXZ\0", lzma.open),
]
_COMPRESSION_SUFFIX = re.compile(r"\.(gz|gzip|bz2|xz)$", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """A file that has yet to be opened."""

    source: str
    name: str
    open: Callable[[], AbstractContextManager[Any]]  # gives a binary stream
    size: int | None = None  # on disk
    is_named: bool = False  # by the user, rather than found in a folder or an archive
    beside: Callable[[str], "Entry | None"] = lambda name: None
    refusal: str | None = None


class Metered(io.RawIOBase):
    """A stream that reports how much is read from it. Closing it leaves the inner stream open."""

    def __init__(self, inner: BinaryIO, count: Callable[[int], None], *, can_seek: bool) -> None:
        self._inner, self._count, self._can_seek = inner, count, can_seek

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._inner.read(len(buffer))
        buffer[: len(data)] = data
        self._count(len(data))
        return len(data)

    def seekable(self) -> bool:
        return self._can_seek

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._inner.seek(offset, whence)


def find_entries(paths: Sequence[str | Path], *, exclude: Collection[Path] = ()) -> list[Entry]:
    """Each file once, in the order given, and within a folder by name."""
    excluded = {path.resolve() for path in exclude}
    seen: set[Path] = set()
    entries: list[Entry] = []
    for given in paths:
        path = Path(os.path.expanduser(given))  # noqa: PTH111 (Path's fails on a name like ~$draft.docx)
        try:
            if str(given) == "-":
                entries.append(Entry(STANDARD_INPUT, "", _standard_input, is_named=True))
            elif not given or not path.exists():
                raise InputError(f"There is no file or folder '{_storable(given)}'. Check the path.")
            elif path.resolve() in excluded:  # reading it would also drop the lock on it
                raise InputError(f"{_storable(given)} is the database itself. Leave it out of the paths.")
            elif path.is_file():
                if path.suffix == ".ann" and path.with_suffix(".txt").is_file():  # either names a brat pair
                    path = path.with_suffix(".txt")
                entries += [replace(entry, is_named=True) for entry in _walk(path, seen, ())]
            elif path.is_dir():
                entries += _walk(path, seen, excluded)
            else:  # a pipe, whose name says nothing about what comes through it
                entries.append(Entry(STANDARD_INPUT, "", partial(path.open, "rb"), is_named=True))
        except OSError as error:
            raise InputError(f"Cannot read {_storable(error.filename or given)}: {error.strerror}.") from None
    return entries


def _standard_input() -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer)


def _walk(path: Path, seen: set[Path], excluded: Collection[Path], *, found: bool = False) -> Iterator[Entry]:
    resolved = Path(os.path.realpath(path))
    if resolved in seen or resolved in excluded:
        return
    if found and _is_hidden(path.name):
        yield _refused(path, HIDDEN)
        return
    seen.add(resolved)
    if path.is_dir():
        for child in sorted(path.iterdir()):
            yield from _walk(child, seen, excluded, found=True)
    else:
        yield _disk_entry(path) or _refused(path, "not a regular file")


def _disk_entry(path: Path) -> Entry | None:
    if not path.is_file():
        return None
    return Entry(
        _storable(path.resolve()),
        _storable(path.name),
        partial(path.open, "rb"),
        path.stat().st_size,
        beside=lambda name: _disk_entry(path.with_name(name)),
    )


def _refused(path: Path, reason: str) -> Entry:
    return Entry(_storable(path.absolute()), _storable(path.name), io.BytesIO, 0, refusal=reason)


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name == "__MACOSX"


def _storable(name: str | Path) -> str:
    """A file name as valid Unicode, whatever bytes it has."""
    try:
        return str(name).encode(errors="surrogateescape").decode(errors="backslashreplace")
    except UnicodeEncodeError:  # a surrogate that stands for no byte
        return storable(str(name))


def unpack(file: InputFile) -> Iterator[Entry] | None:
    """What is inside a packed file, or None if it is not packed. Read each entry before taking the next."""
    for signature, open_compressed in _COMPRESSIONS:
        if re.match(signature, file.head):
            name = _COMPRESSION_SUFFIX.sub("", file.name)
            return iter([Entry(file.source, name, partial(open_compressed, file.stream))])
    if file.head.startswith((b"PK\3\4", b"PK\5\6")):
        return _zip_entries(file)
    if file.head[257:263] in (b"ustar\0", b"ustar "):
        return _tar_entries(file)
    return None


@contextmanager
def seekable(stream: BinaryIO) -> Iterator[BinaryIO]:
    """The stream, or a copy on disk: zip and Parquet keep their index at the end."""
    if stream.seekable():
        yield stream
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def check_unpacked(unpacked_bytes: int, packed_bytes: int) -> None:
    if unpacked_bytes > packed_bytes * limits.UNPACKED_RATIO + limits.UNPACKED_ALLOWANCE_BYTES:
        raise MalformedError(
            f"it unpacks to over the limit of {limits.UNPACKED_RATIO} times its size. "
            "If you trust it, unpack it first."
        )


def _member(file: InputFile, path: str, open_member: Callable[[], Any]) -> Entry:
    member = PurePosixPath(_storable(path))
    refusal = HIDDEN if any(map(_is_hidden, member.parts)) else None
    return Entry(f"{file.source}!{member}", member.name, open_member, refusal=refusal)


def _zip_entries(file: InputFile) -> Iterator[Entry]:
    with seekable(file.stream) as stream, zipfile.ZipFile(stream) as archive:
        names = set(archive.namelist())
        if names & {"[Content_Types].xml", "mimetype"}:
            raise RefusedError("an office document or e-book; save it as plain text or CSV")

        def open_member(member: str | zipfile.ZipInfo) -> Any:
            try:
                return archive.open(member)
            except RuntimeError:
                raise RefusedError("encrypted or packed by an unusual method; unpack it first") from None

        def beside(path: str, name: str) -> Entry | None:
            other = path.removesuffix(path.rpartition("/")[2]) + name
            return _member(file, other, partial(open_member, other)) if other in names else None

        for member in sorted(archive.infolist(), key=lambda member: member.filename.split("/")):
            if not member.filename.endswith("/"):
                entry = _member(file, member.filename, partial(open_member, member))
                yield replace(entry, beside=partial(beside, member.filename))


def _tar_entries(file: InputFile) -> Iterator[Entry]:
    with tarfile.open(fileobj=file.stream, mode="r|") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # or millions of headers pile up
            entry = _member(file, member.name, partial(archive.extractfile, member))
            if member.isfile():
                yield entry
            elif not member.isdir():
                yield replace(entry, refusal="not a regular file")
        # tarfile takes a damaged header for the end. Reading on also reaches gzip's checksum.
        while rest := archive.fileobj.read(limits.HEAD_BYTES):
            if rest.strip(b"\0"):
                raise tarfile.ReadError("a file's header is unreadable")
