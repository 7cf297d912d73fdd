"""Records to batches of changes: which documents are new, which replace others, and which go.

A record's fate depends only on the records before it, never on where a batch or an ingest was cut.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha1
from os.path import exists
from pathlib import PurePath
from typing import Literal, NamedTuple

import pyarrow as pa

from lexdb.errors import InputError
from lexdb.read.document import Deletion, Document
from lexdb.store import Store

OnConflict = Literal["error", "replace", "keep"]
Record = Document | Deletion
_RECORD_OVERHEAD = 100  # characters; keeps a batch of empty records bounded too


class Version(NamedTuple):
    """A document as stored."""

    document_id: int
    name: str
    digest: int
    source: str


class Receipt(NamedTuple):
    """A record that revises by its format's own rules takes effect once, however often its file is read."""

    name: str
    digest: int  # of its text, and its place among the file's records of that name
    source: str


@dataclass
class Batch:
    """Changes that commit together. Removals come last, and may undo the batch's own additions."""

    added: list[tuple[Document, Version]] = field(default_factory=list)
    removed: list[Version] = field(default_factory=list)
    receipts: list[Receipt] = field(default_factory=list)


@dataclass
class Tally:
    added: int = 0
    known: int = 0
    replaced: int = 0
    kept: int = 0
    deleted: int = 0


class Planner:
    """Decides each record's fate from the database and from the batches still on their way to it."""

    def __init__(self, store: Store, on_conflict: OnConflict) -> None:
        self.tally = Tally()
        self.unwritten: deque[Batch] = deque()
        self._store = store
        self._on_conflict = on_conflict
        self._last_id: int = store.value("select last_document_id from numbering")
        self._source = ""
        self._occurrences: Counter[str] = Counter()  # of each name among the revisions of that source

    def batches(self, records: Iterable[Record], characters: int) -> Iterator[Batch]:
        """A bad record raises only after the records before it have been yielded."""
        for group in _groups(records, characters):
            digests = [_digest(record.text) if isinstance(record, Document) else 0 for record in group]
            self._look_up(group, digests)
            batch = Batch()
            try:
                for record, digest in zip(group, digests, strict=True):
                    self._plan(record, digest, batch)
            except InputError:
                yield from self._release(batch)
                raise
            yield from self._release(batch)

    def _release(self, batch: Batch) -> Iterator[Batch]:
        if batch.added or batch.removed or batch.receipts:
            self.unwritten.append(batch)
            yield batch

    def _look_up(self, records: list[Record], digests: list[int]) -> None:
        """Fetch all that the records' fates can depend on."""
        names = [record.name for record in records]
        file_digests = []
        for record, digest in zip(records, digests, strict=True):
            if isinstance(record, Document) and record.named_by_file:
                names.append(_long_name(record))
                file_digests.append(digest)
        sought = {
            "names": pa.table({"name": names}),
            "digests": pa.table({"digest": pa.array(file_digests, pa.int64())}),
        }
        stored = set(map(Version._make, self._store.execute("ingest/known_documents", **sought).fetchall()))
        receipts = list(map(Receipt._make, self._store.execute("ingest/known_records", **sought).fetchall()))
        for batch in self.unwritten:
            stored.update(version for _, version in batch.added)
            stored.difference_update(batch.removed)
            receipts += batch.receipts
        self._current = {version.name: version for version in stored}
        self._receipts: dict[str, list[Receipt]] = defaultdict(list)
        for receipt in receipts:
            self._receipts[receipt.name].append(receipt)
        wanted = set(file_digests)
        self._moved = {
            (_file_name(version.source), version.digest)
            for version in stored
            if version.digest in wanted and _is_gone(version.source)
        }

    def _plan(self, record: Record, digest: int, batch: Batch) -> None:
        if isinstance(record, Document) and not record.supersedes:
            self._plan_document(record, digest, batch)
            return
        if record.source != self._source:
            self._source, self._occurrences = record.source, Counter()
        self._occurrences[record.name] += 1
        receipt = self._receipt(record, digest)
        earlier = self._receipts[record.name]
        seen = {old.digest for old in earlier if _is_same_file(old.source, record.source)}
        held = self._current.get(record.name)
        # This very record is stored as another reading gave it, such as one of other --sections.
        is_read_otherwise = (
            held is not None
            and held.digest != digest
            and _is_same_file(held.source, record.source)
            and self._receipt(record, held.digest).digest in seen
        )
        if receipt.digest in seen and not is_read_otherwise:
            self.tally.known += isinstance(record, Document)
            return
        # The format's rules cover its own records. Another file's document 7 need not be PMID 7.
        is_revision = held is not None and any(old.source == held.source for old in earlier)
        kept = self.tally.kept
        if isinstance(record, Document):
            self._plan_document(record, digest, batch, is_revision=is_revision)
        elif held and (is_revision or self._settle_conflict(held, record)):
            self.tally.deleted += 1
            batch.removed.append(self._current.pop(held.name))
        if self.tally.kept == kept:  # a record that was turned away may be let in another time
            earlier.append(receipt)
            batch.receipts.append(receipt)

    def _receipt(self, record: Record, digest: int) -> Receipt:
        return Receipt(record.name, _digest(f"{digest} {self._occurrences[record.name]}"), record.source)

    def _plan_document(
        self, document: Document, digest: int, batch: Batch, *, is_revision: bool = False
    ) -> None:
        name = document.name
        if document.named_by_file:
            namesake = self._current.get(name)
            if namesake and namesake.source != document.source:
                name = _long_name(document)
        held = self._current.get(name)
        has_moved = document.named_by_file and (_file_name(document.source), digest) in self._moved
        if held.digest == digest if held else has_moved:
            self.tally.known += 1
            return
        if held is None:
            self.tally.added += 1
        elif is_revision or self._settle_conflict(held, document):
            self.tally.replaced += 1
            batch.removed.append(held)
        else:
            return
        self._last_id += 1
        self._current[name] = Version(self._last_id, name, digest, document.source)
        batch.added.append((document, self._current[name]))

    def _settle_conflict(self, held: Version, record: Record) -> bool:
        """Whether the stored document gives way."""
        if self._on_conflict != "error":
            self.tally.kept += self._on_conflict == "keep"
            return self._on_conflict == "replace"
        if isinstance(record, Deletion):
            fault = f"{record.source} deletes the document {held.name!r}, which is in another format"
        else:
            place = record.source if record.line is None else f"{record.source}, line {record.line}"
            fault = f"{place}: the document {held.name!r} is already in the corpus with other text"
        origin = held.source
        if held.source == record.source:
            origin = "this same file. It repeats the id, has changed, or was read with other options"
        raise InputError(f"{fault}, from {origin}. Use --on-conflict replace or --on-conflict keep.")


def _groups(records: Iterable[Record], characters: int) -> Iterator[list[Record]]:
    group: list[Record] = []
    size = 0
    try:
        for record in records:
            group.append(record)
            size += _RECORD_OVERHEAD
            if isinstance(record, Document):  # a table's other columns may far outweigh its text
                size += len(record.text) + len(str(record.metadata))
            if size >= characters:
                yield group
                group, size = [], 0
    except InputError:
        if group:
            yield group
        raise
    if group:
        yield group


def _long_name(document: Document) -> str:
    """For a document that is named by its file, when another file has taken that name."""
    return f"{document.source}:{document.line}" if document.line else document.source


def _is_same_file(earlier: str, source: str) -> bool:
    return earlier == source or (_file_name(earlier) == _file_name(source) and _is_gone(earlier))


def _file_name(source: str) -> str:
    return PurePath(source).name


def _is_gone(source: str) -> bool:
    """Whether neither the file nor an archive that held it is on disk. A "!" may be part of a name."""
    parts = source.split("!")
    files = ("!".join(parts[:count]) for count in range(1, len(parts) + 1))
    # An escaped name is not the file's own, so there is no telling.
    return PurePath(source).is_absolute() and "\\x" not in source and not any(map(exists, files))


def _digest(text: str) -> int:
    return int.from_bytes(sha1(text.encode(), usedforsecurity=False).digest()[:8], signed=True)
