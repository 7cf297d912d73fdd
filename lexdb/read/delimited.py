"""CSV and TSV, as programs and spreadsheets save them."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from lexdb.read import limits
from lexdb.read.columns import DELIMITERS, Columns, Header, find_corpus_header, split_line
from lexdb.read.document import Document
from lexdb.read.input_file import InputFile, Line, MalformedError, check_size


def read_documents(file: InputFile) -> Iterator[Document]:
    lines = file.lines()
    top = list(islice(lines, limits.HEADER_LINES))
    texts = [text for _, text in top]
    file.check("".join(texts[:1]))
    header = find_corpus_header(texts, file.options) or _first_line_as_header(texts)
    columns = Columns.choose(header.names, file.options)

    def parse(line: int, row: dict[str, str]) -> Document:
        if not row.keys() & columns.text.keys():
            raise MalformedError("the row ends before its text column.")
        return columns.document(file, line, row)

    yield from file.parse_each(named_rows(file, chain(top[header.index + 1 :], lines), header), parse)


def _first_line_as_header(lines: list[str]) -> Header:
    """With no known name to go by: for the message that lists the columns."""
    line = next((line for line in lines if line.strip()), "")[: limits.HEAD_BYTES]
    delimiter = max(DELIMITERS, key=line.count)
    return Header(0, delimiter, split_line(line, delimiter))


def named_rows(
    file: InputFile,
    lines: Iterable[Line],
    header: Header,
    *,
    mend: Callable[[list[str]], list[str]] = list,
    unnamed: str = "",
) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below a header, each with its first line's number. `mend` may join cells that were cut.

    A cell under a blank heading is left out, unless `unnamed` gives it a name.
    """
    width = len(header.names)
    for line, cells in _rows(file, iter(lines), header):
        if [cell.strip() for cell in cells] == header.names:  # files joined with `cat`
            continue
        # With one column, a delimiter is part of the text.
        cells = [header.delimiter.join(cells)] if width == 1 else mend(cells)
        if any(cell.strip() for cell in cells[width:]):
            reason = f"the row has {len(cells)} cells and the header {width}."
            file.reject(
                MalformedError(f"{reason} Put quotes round a cell that holds {header.delimiter!r}."), line
            )
            continue
        row: dict[str, str] = {}
        for name, cell in zip(header.names, cells, strict=False):
            if name:
                row.setdefault(name, cell)
            elif unnamed and cell.strip():
                row[unnamed] = cell
        yield line, row


def _rows(file: InputFile, lines: Iterator[Line], header: Header) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row that is not blank, with its first line's number."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    taken: list[Line] = []  # the lines of the current row
    swallowed: deque[Line] = deque()  # by a quotation mark that was never closed
    last_swallowed = 0  # a line gets one second chance, which keeps the time linear

    def feed() -> Iterator[str]:
        size = 0
        while line := swallowed.popleft() if swallowed else next(lines, None):
            size = size + len(line[1]) if taken else len(line[1])
            taken.append(line)
            check_size(size, limits.RECORD_CHARACTERS, "row", taken[0][0])
            yield line[1]

    read = partial(csv.reader, delimiter=header.delimiter, skipinitialspace=header.is_spaced, strict=True)
    reader = read(feed())
    while True:
        taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error:
            can_go_back = taken[0][0] >= last_swallowed
            cells = _unquoted_cells(taken, header) if can_go_back or len(taken) == 1 else []
            if not cells:
                reason = 'a quoted cell is not closed as CSV requires. Inside quotes, write " as "".'
                file.reject(MalformedError(reason), taken[0][0])
            if can_go_back:
                swallowed.extend(taken[1:])
                last_swallowed = taken[-1][0]
            reader = read(feed())
        if cells is None:
            return
        try:
            file.check("".join(cells), taken[0][0])
        except MalformedError as error:
            file.reject(error)
            continue
        if any(cell.strip() for cell in cells):
            yield taken[0][0], cells


def _unquoted_cells(taken: list[Line], header: Header) -> list[str]:
    """Many programs write TSV with no quoting, so a quotation mark may open a cell."""
    are_rows = all(text.count("\t") == len(header.names) - 1 for _, text in taken[1:] if text.strip())
    return taken[0][1].rstrip("\r\n").split("\t") if header.delimiter == "\t" and are_rows else []
