"""One open file as the format readers see it: its text, its name, and where its faults go."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import BinaryIO, TypeVar

from lexdb.errors import InputError
from lexdb.read import limits
from lexdb.read.document import Document
from lexdb.read.options import ReadOptions

STANDARD_INPUT = "<stdin>"
BYTE_ORDER_MARK = "\ufeff"
WIDE_TEXT = re.compile("\0.\0", re.DOTALL)  # UTF-16 without its mark passes for UTF-8 with NULs

Line = tuple[int, str]  # the number, from 1, and the text with its line end
Record = TypeVar("Record")
Parsed = TypeVar("Parsed")


class RefusedError(InputError):
    """A whole file is not of a kind that lexdb reads. The message is the reason, without the file."""


class MalformedError(InputError):
    """A record cannot be read. `InputFile.reject` adds the file to the message."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line

    def located(self, source: str, line: int | None = None) -> str:
        line = self.line or line
        return f"{source}, line {line}: {self}" if line else f"{source}: {self}"


def encoding_advice(options: ReadOptions) -> str:
    if "--encoding" not in options.offered:
        return "Save it as UTF-8."
    return "Save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16."


def wrong_encoding(options: ReadOptions, line: int | None = None) -> MalformedError:
    return MalformedError(f"this is not {options.codec.upper()} text. {encoding_advice(options)}", line)


def stop(message: str) -> None:
    raise InputError(message) from None


@dataclass
class InputFile:
    stream: BinaryIO
    source: str  # as Document.source
    name: str  # without folders or a packing suffix; empty on standard input
    options: ReadOptions = field(default_factory=ReadOptions)
    head: bytes = b""  # the first bytes, which are still to be read from the stream
    # A file of the same folder, by name, to be opened with `with`.
    beside: Callable[[str], "AbstractContextManager[InputFile] | None"] = lambda name: None
    on_bad_record: Callable[[str], None] = stop
    is_gold: bool = False  # the spans matter, so one that does not fit makes its record bad

    def __post_init__(self) -> None:
        # One file in a folder may need --encoding, which would garble the UTF-8 files beside it.
        if self.options.encoding and _is_plainly_utf8(self.head):
            self.options = replace(self.options, encoding="utf-8")

    def reject(self, error: MalformedError, line: int | None = None) -> None:
        """Report a bad record. This returns only if bad records are being skipped."""
        self.on_bad_record(error.located(self.source, line))

    def parse_each(
        self, records: Iterable[tuple[int, Record]], parse: Callable[[int, Record], Parsed]
    ) -> Iterator[Parsed]:
        """Parse records, given with their first lines, so that a bad one costs only itself."""
        for line, record in records:
            try:
                yield parse(line, record)
            except MalformedError as error:
                self.reject(error, line)

    def document(self, name: str | None, text: str, line: int | None = None) -> Document:
        """A document of this file. With no name of its own it is named for the file and the line."""
        if name:
            return Document(name, text, self.source, line)
        name = f"{self.name}:{line}" if line else self.name
        return Document(name, text, self.source, line, named_by_file=True)

    def decoded(self) -> io.TextIOWrapper:
        """The text, line ends untouched. Bad bytes become surrogates, so that `check` can name their line."""
        return io.TextIOWrapper(self.stream, self.options.codec, "surrogateescape", newline="")

    def check(self, text: str, line: int = 1) -> str:
        """Return decoded text that starts on `line`, unless it is in another encoding."""
        try:
            text.encode()
            wide = "\0" in text and WIDE_TEXT.search(text)
            fault = wide.start() if wide else -1
        except UnicodeEncodeError as error:
            fault = error.start
        if fault >= 0:
            raise wrong_encoding(self.options, line + text.count("\n", 0, fault))
        return text

    def text(self) -> str:
        with self.decoded() as decoded:
            text = decoded.read(limits.DOCUMENT_CHARACTERS + 2).removeprefix(BYTE_ORDER_MARK)
        check_size(len(text), limits.DOCUMENT_CHARACTERS, "document")
        return self.check(text)

    def lines(self) -> Iterator[Line]:
        """Lines that have yet to pass `check`."""
        with self.decoded() as decoded:
            number = last_filled = 0
            while line := decoded.readline(limits.RECORD_CHARACTERS + 1):
                number += 1
                check_size(len(line), limits.RECORD_CHARACTERS, "line", number)
                if not line.isspace():
                    last_filled = number
                elif number - last_filled > limits.BLANK_LINES:
                    reason = f"blank lines run on over the limit of {limits.BLANK_LINES:,}. Remove them."
                    raise MalformedError(reason, last_filled + 1)
                # Files joined with `cat` keep each one's mark.
                yield number, line.removeprefix(BYTE_ORDER_MARK)

    def blocks(self, opens: Callable[[str], object] | None = None) -> Iterator[tuple[int, list[str]]]:
        """Runs of lines without their ends, each with its first line's number.

        A block ends at a blank line or, if `opens` is given, only before a line for which that is true.
        """
        block: list[str] = []
        first = size = 0
        for number, line in self.lines():
            blank = not line.strip()
            if block and (opens(line) if opens else blank):
                yield first, block
                block = []
            if not block:
                if blank:
                    continue
                first, size = number, 0
            size += len(line)
            check_size(size, limits.RECORD_CHARACTERS, "record", first)
            block.append(line.rstrip("\r\n"))
        if block:
            yield first, block


def _is_plainly_utf8(head: bytes) -> bool:
    try:
        text = codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return False
    return not text.isascii() and "\0" not in text


def check_size(size: int, limit: int, what: str, line: int | None = None) -> None:
    if size > limit:
        raise MalformedError(f"the {what} is over the limit of {limit:,} characters. Split it.", line)
