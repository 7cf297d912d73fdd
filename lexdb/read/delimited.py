"""CSV and TSV, as programs and spreadsheets save them."""

import csv
from collections.abc import Callable, Iterable, Iterator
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
    file: InputFile, lines: Iterable[Line], header: Header, *, mend: Callable[[list[str]], list[str]] = list
) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below a header, each with its first line's number. `mend` may join cells that are too many."""
    width = len(header.names)
    for line, cells in rows(file, lines, header.delimiter):
        if [cell.strip() for cell in cells] == header.names:  # files joined with `cat`
            continue
        if width == 1:  # with one column, a delimiter is part of the text
            cells = [header.delimiter.join(cells)]
        elif len(cells) > width:
            cells = mend(cells)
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
        yield line, row


def rows(file: InputFile, lines: Iterable[Line], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row that is not blank, with its first line's number."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    taken: list[Line] = []  # the lines of the current row

    def feed() -> Iterator[str]:
        size = 0
        for number, text in lines:
            size = size + len(text) if taken else len(text)
            taken.append((number, text))
            check_size(size, limits.RECORD_CHARACTERS, "row", taken[0][0])
            yield text

    reader = csv.reader(feed(), delimiter=delimiter, strict=True)
    while True:
        taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error:
            # Many programs write TSV with no quoting, so a quotation mark may open a cell.
            cells = taken[0][1].rstrip("\r\n").split("\t") if delimiter == "\t" and len(taken) == 1 else []
            if not cells:
                reason = 'a quoted cell is not closed as CSV requires. Inside quotes, write " as "".'
                file.reject(MalformedError(reason), taken[0][0])
        if cells is None:
            return
        try:
            file.check("".join(cells), taken[0][0])
        except MalformedError as error:
            file.reject(error)
            continue
        if any(cell.strip() for cell in cells):
            yield taken[0][0], cells
