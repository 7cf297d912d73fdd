"""Cuts a stream of XML into records, so that each is parsed alone and a broken one costs only itself.

A weekly USPTO file is many XML documents end to end, which no parser accepts whole.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from lexdb.read import limits
from lexdb.read.input_file import RefusedError, check_size

_ENDS = {b"<!--": b"-->", b"<![CDATA[": b"]]>"}
_ROOT = re.compile(rb"<([A-Za-z_][\w.:-]{0,80})")
_PROLOGUE_BYTES = 2**20


@dataclass(frozen=True)
class XmlRecord:
    tag: str | None  # None for the frame: what is left of an XML document without its records
    prologue: bytes  # from the declaration to the first record: encoding, entities and namespaces
    content: bytes


def split_records(chunks: Iterable[bytes], tags: Collection[str]) -> Iterator[tuple[int, XmlRecord]]:
    """Each element with one of these tags, and then each XML document's frame, with the line it starts on."""
    names = "|".join(tags).encode()
    marks = re.compile(
        rb"<(?:!--|!\[CDATA\[|\?xml\s|!DOCTYPE\s|(?:%b)(?=[\s>/])|/(?:%b)\s*>)" % (names, names)
    )
    cutter = _Cutter()
    for mark, content in _marked(chunks, marks):
        yield from cutter.take(mark, content)
    yield from cutter.end_document()
    if not cutter.has_records:
        raise cutter.refusal()


def _marked(chunks: Iterable[bytes], marks: re.Pattern[bytes]) -> Iterator[tuple[bool, bytes]]:
    """The stream in pieces, each with whether it is a mark. Comments and CDATA hide marks."""
    hidden_until = rest = b""
    for chunk in chain(filter(None, chunks), [b""]):
        data = rest + chunk
        # Hold back the end of the chunk, where a mark may have been cut in two.
        done, stop = 0, len(data) - 64 if chunk else len(data)
        position = 0
        while position < stop:
            if hidden_until:
                end = data.find(hidden_until, position)
                position, hidden_until = (stop, hidden_until) if end < 0 else (end + 3, b"")
            elif (match := marks.search(data, position)) is None or match.start() >= stop:
                position = stop
            elif match[0] in _ENDS:
                position, hidden_until = match.end(), _ENDS[match[0]]
            else:
                yield False, data[done : match.start()]
                yield True, match[0]
                done = position = match.end()
        yield False, data[done:position]
        rest = data[position:]


class _Cutter:
    def __init__(self) -> None:
        self.has_records = False
        self._line = 1
        self._root = b""
        self._frame = bytearray()
        self._prologue: bytes | None = None  # None until the document's first record
        self._tag: bytes | None = None  # of the open record
        self._record = bytearray()
        self._record_line = 1

    def take(self, is_mark: bool, content: bytes) -> Iterator[tuple[int, XmlRecord]]:
        if is_mark and content.startswith((b"<?", b"<!")):
            if self._prologue is not None or content.startswith(b"<?"):
                yield from self.end_document()
        elif is_mark and not content.startswith(b"</") and self._tag in (None, content[1:]):
            yield from self._end_record()
            self._start_record(content[1:])
        if self._tag is not None:
            self._record += content
            check_size(len(self._record), limits.RECORD_CHARACTERS, "record", self._record_line)
            if is_mark and content[2:-1].rstrip() == self._tag:
                yield from self._end_record()
        elif self._prologue is None or not content.isspace():
            self._frame += content
            if self._prologue is None and len(self._frame) > _PROLOGUE_BYTES and not self.has_records:
                raise self.refusal()
            check_size(len(self._frame), limits.RECORD_CHARACTERS, "text between records", self._line)
        self._line += content.count(b"\n")

    def _start_record(self, tag: bytes) -> None:
        if self._prologue is None:
            self._prologue = bytes(self._frame)
            self._frame += b"<record/>"
        self._tag, self._record_line, self.has_records = tag, self._line, True

    def _end_record(self) -> Iterator[tuple[int, XmlRecord]]:
        if self._tag is not None:
            record = XmlRecord(self._tag.decode(), self._prologue or b"", bytes(self._record))
            self._tag, self._record = None, bytearray()
            yield self._record_line, record

    def end_document(self) -> Iterator[tuple[int, XmlRecord]]:
        if self._tag is not None:  # cut short, which its parser will say
            yield from self._end_record()
        elif self._prologue is not None or (self.has_records and self._frame.strip()):
            yield self._line, XmlRecord(None, b"", bytes(self._frame))
        self._root = self._find_root()
        self._frame, self._prologue = bytearray(), None

    def _find_root(self) -> bytes:
        match = _ROOT.search(self._frame)
        return bytes(match[1]) if match else self._root

    def refusal(self) -> RefusedError:
        root = self._find_root().decode()
        found = f"XML with the root <{root}>" if root else "a file"
        return RefusedError(f"{found} that has no USPTO version 4, EPO, PubMed or JATS records")
