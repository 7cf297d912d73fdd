"""Streams the documents of any mix of files, folders, archives and standard input."""

import hashlib
import io
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from lexdb.errors import InputError
from lexdb.read import limits
from lexdb.read.document import Deletion, Document
from lexdb.read.entries import DAMAGE, Entry, Metered, check_unpacked, find_entries, unpack
from lexdb.read.input_file import InputFile, MalformedError, RefusedError, check_size, wrong_encoding
from lexdb.read.options import INPUT_FORMATS, SECTIONS, ReadOptions
from lexdb.read.recognise import recognise, refuse_foreign

__all__ = ["INPUT_FORMATS", "SECTIONS", "CorpusReader", "ReadOptions"]

MESSAGES_KEPT = 10
EMPTY = "empty"
# Each format has a module of its name with a `read_documents`, but for these. They load on first use.
_MODULES = {"csv": "delimited", "tsv": "delimited"} | dict.fromkeys(("uspto", "epo", "pubmed", "jats"), "xml")


class CorpusReader:
    """Documents and deletions in a fixed order. The counts grow as it is iterated."""

    _is_gold = False

    def __init__(
        self,
        paths: Sequence[str | Path],
        options: ReadOptions = ReadOptions(),  # noqa: B008 (it is frozen)
        *,
        exclude: Collection[Path] = (),
        offers_skipping: bool = False,  # the user can ask for `skip_bad`, and is told so
    ) -> None:
        self.options, self._offers_skipping = options, offers_skipping
        self._paths = [paths] if isinstance(paths, str | Path) else paths
        self._entries = find_entries(self._paths, exclude=exclude)
        sizes = [entry.size for entry in self._entries if entry.size is not None]
        self.total_bytes: int | None = sum(sizes) if len(sizes) == len(self._entries) else None
        self._reset()

    def _reset(self) -> None:
        self.bytes_read = 0  # on disk
        self.refused: list[tuple[str, str]] = []  # file, reason
        self.bad_records = 0
        self.bad_record_messages: list[str] = []  # the first few
        self.empty_records = 0  # left out because they have no text, or none in the chosen sections

    def __iter__(self) -> Iterator[Document | Deletion]:
        self._reset()
        found_any = False
        for entry in self._entries:
            self._entry, self._bytes_before, self._packed, self._unpacked = entry, self.bytes_read, 0, 0
            for record in self._read(entry, depth=0):
                found_any = True
                yield record
            self.bytes_read = self._bytes_before + (self._packed if entry.size is None else entry.size)
        if not found_any:
            raise InputError(self._why_nothing())

    def _read(self, entry: Entry, depth: int) -> Iterator[Document | Deletion]:
        try:
            if entry.refusal:
                raise RefusedError(entry.refusal)
            with self._open(entry, self._count_unpacked if depth else self._count_packed) as file:
                if not file.head:
                    if not entry.name.endswith(".ann"):  # a brat text may have no annotations
                        self.refused.append((entry.source, EMPTY))
                    return
                refuse_foreign(file)
                members = unpack(file)
                if members is None:
                    yield from self._records(file)
                elif depth == limits.ARCHIVE_DEPTH:
                    raise MalformedError(f"it is packed over the limit of {depth} times. Unpack it first.")
                for member in members or ():
                    is_named = entry.is_named and member.source == entry.source
                    yield from self._read(replace(member, is_named=is_named), depth + 1)
        except RefusedError as error:
            if entry.is_named and not self.options.skip_bad:
                raise InputError(f"Cannot read {entry.source}: {error}.") from None
            self.refused.append((entry.source, str(error)))
        except MalformedError as error:
            self._note_bad(error.located(entry.source))
        except UnicodeError:
            self._note_bad(wrong_encoding(self.options).located(entry.source))
        except DAMAGE as error:
            reason = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
            self._note_bad(f"{entry.source}: {reason}.")

    @contextmanager
    def _open(self, entry: Entry, count: Callable[[int], None]) -> Iterator[InputFile]:
        def beside(name: str) -> AbstractContextManager[InputFile] | None:
            other = entry.beside(name)
            if other is None:
                return None
            # A file on disk is counted when its own turn comes.
            return self._open(other, self._count_unpacked if other.size is None else lambda size: None)

        with entry.open() as inner:
            metered = Metered(inner, count, can_seek=entry.size is not None)
            stream = io.BufferedReader(metered, limits.HEAD_BYTES)
            head = stream.peek()
            yield InputFile(
                stream, entry.source, entry.name, self.options, head, beside, self._note_bad, self._is_gold
            )

    def _format_of(self, file: InputFile) -> str:
        return self.options.input_format or recognise(file)

    def _records(self, file: InputFile) -> Iterator[Document | Deletion]:
        format_name = self._format_of(file)
        module = import_module(f"lexdb.read.{_MODULES.get(format_name, format_name)}")
        for record in module.read_documents(file):
            if isinstance(record, Deletion) or self._admit(record, file):
                yield record

    def _admit(self, document: Document, file: InputFile) -> bool:
        try:
            check_size(len(document.text), limits.DOCUMENT_CHARACTERS, "document")
        except MalformedError as error:
            file.reject(error, document.line)
            return False
        if not document.text or document.text.isspace():
            self.empty_records += 1
            return False
        if document.named_by_file and not file.name:
            document.name = "stdin-" + hashlib.sha256(document.text.encode()).hexdigest()[:16]
        return True

    def _count_packed(self, size: int) -> None:
        self._packed += size
        # Parts of a zip or Parquet file are read twice.
        self.bytes_read = self._bytes_before + min(self._packed, self._entry.size or self._packed)

    def _count_unpacked(self, size: int) -> None:
        self._unpacked += size
        check_unpacked(self._unpacked, self._packed)

    def _note_bad(self, message: str) -> None:
        if not self.options.skip_bad:
            advice = " To go on past bad records, use --skip-bad." if self._offers_skipping else ""
            raise InputError(message + advice) from None
        self.bad_records += 1
        if len(self.bad_record_messages) < MESSAGES_KEPT:
            self.bad_record_messages.append(message)

    def _why_nothing(self) -> str:
        lines = [f"Found no documents in {', '.join(map(str, self._paths[:5])) or 'an empty list of paths'}."]
        if self.empty_records:
            where = f" in --sections {','.join(self.options.sections)}" if self.options.sections else ""
            lines.append(f"Records with no text{where}: {self.empty_records:,}.")
        if self.bad_records:
            lines += [f"Bad records: {self.bad_records:,}.", *self.bad_record_messages]
        if self.refused:
            lines.append(f"Files not read: {len(self.refused):,}.")
            lines += [f"{source}: {reason}" for source, reason in self.refused[:MESSAGES_KEPT]]
        return "\n".join(lines)
