"""Records to batches of changes: which documents are new, which replace others, and which go."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha1
from pathlib import Path
from typing import Literal, NamedTuple

import pyarrow as pa

from lexdb.errors import InputError
from lexdb.read.document import Deletion, Document
from lexdb.store import Store

OnConflict = Literal["error", "replace", "keep"]
Record = Document | Deletion
DELETED = 0  # the digest of a deletion
_RECORD_OVERHEAD = 100  # characters; keeps a batch of empty records bounded too


class Version(NamedTuple):
    name: str
    digest: int
    source: str


@dataclass
class Batch:
    """Changes that commit together. Removals come first."""

    added: dict[str, tuple[Document, Version]] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)
    retired: set[Version] = field(default_factory=set)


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
        self._current: dict[str, Version] = {}
        self._retired: set[Version] = set()

    def batches(self, records: Iterable[Record], characters: int) -> Iterator[Batch]:
        """A bad record raises only after the records before it have been yielded."""
        for group in _groups(records, characters):
            self._look_up(group)
            batch = Batch()
            try:
                for record in group:
                    self._plan(record, batch)
            except InputError:
                yield from self._release(batch)
                raise
            yield from self._release(batch)

    def _release(self, batch: Batch) -> Iterator[Batch]:
        if batch.added or batch.removed or batch.retired:
            self.unwritten.append(batch)
            yield batch

    def _look_up(self, records: list[Record]) -> None:
        names = [record.name for record in records]
        names += [
            _long_name(record) for record in records if isinstance(record, Document) and record.named_by_file
        ]
        known = self._store.execute("ingest/known_records", arriving=pa.table({"name": names})).fetchall()
        self._current = {row[0]: Version(*row[:3]) for row in known if not row[3]}
        self._retired = {Version(*row[:3]) for row in known if row[3]}
        for batch in self.unwritten:
            for name in batch.removed:
                self._current.pop(name, None)
            self._current.update({name: version for name, (_, version) in batch.added.items()})
            self._retired |= batch.retired

    def _plan(self, record: Record, batch: Batch) -> None:
        if isinstance(record, Deletion):
            self._plan_deletion(record, batch)
            return
        version = Version(record.name, _digest(record.text), record.source)
        if record.named_by_file and self._is_namesake(version):
            version = version._replace(name=_long_name(record))
        held = self._current.get(version.name)
        if version in self._retired or (held and held.digest == version.digest):
            self.tally.known += 1
            return
        if held is None:
            self.tally.added += 1
        elif record.supersedes or self._on_conflict == "replace":
            self.tally.replaced += 1
            self._remove(held, batch, retire=record.supersedes)
        elif self._on_conflict == "keep":
            self.tally.kept += 1
            return
        else:
            place = record.source if record.line is None else f"{record.source}, line {record.line}"
            raise InputError(
                f"{place}: the document {version.name!r} is already in the corpus with other text, from "
                f"{held.source}. Use --on-conflict replace or --on-conflict keep."
            )
        batch.added[version.name] = (record, version)
        self._current[version.name] = version

    def _plan_deletion(self, deletion: Deletion, batch: Batch) -> None:
        version = Version(deletion.name, DELETED, deletion.source)
        if version in self._retired:
            return
        batch.retired.add(version)
        if held := self._current.get(deletion.name):
            self.tally.deleted += 1
            self._remove(held, batch, retire=True)

    def _is_namesake(self, version: Version) -> bool:
        """Whether another file has given a document this name. A file that has only moved has not."""
        held = self._current.get(version.name)
        if held is None or held.source == version.source:
            return False
        return held.digest != version.digest or Path(held.source.partition("!")[0]).exists()

    def _remove(self, version: Version, batch: Batch, *, retire: bool) -> None:
        del self._current[version.name]
        if batch.added.pop(version.name, None) is None:
            batch.removed.add(version.name)
        if retire:
            batch.retired.add(version)


def _groups(records: Iterable[Record], characters: int) -> Iterator[list[Record]]:
    group: list[Record] = []
    size = 0
    try:
        for record in records:
            group.append(record)
            size += _RECORD_OVERHEAD + (len(record.text) if isinstance(record, Document) else 0)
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
    return str(Path(document.source).parent / document.name)


def _digest(text: str) -> int:
    return int.from_bytes(sha1(text.encode(), usedforsecurity=False).digest()[:8], signed=True)
