"""Printing. Data goes to standard output and everything else to standard error; users' text stays text."""

import io
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from rich.console import Console
from rich.text import Text

from .widths import column_widths

if TYPE_CHECKING:
    import pyarrow as pa
    from rich.progress import Progress
    from rich.table import Table

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_GAP = 2  # between a table's columns
_UNLIMITED = 1_000_000  # columns of output that no terminal shows


def plain(text: object, style: str = "") -> Text:
    """Text that a terminal shows and does not obey."""
    shown = _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], str(text).replace("\r\n", "\n"))
    return Text(shown, style=style)


class _Terminal(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        sys.stdout.write(plain(bytes(data).decode(errors="backslashreplace")).plain)
        return len(data)


def data_stream() -> BinaryIO:
    """Standard output, for whole lines of text. A file or pipe gets them exactly; a terminal, `plain`."""
    return cast(BinaryIO, _Terminal()) if sys.stdout.isatty() else sys.stdout.buffer


def say(message: str, style: str = "") -> None:
    err.print(plain(message, style), soft_wrap=True)


def warn(message: str) -> None:
    say(message, "yellow")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def print_rows(header: Sequence[str], rows: Iterable[Sequence[Any]], *, title: str | None = None) -> None:
    """Numbers stand to the right. A cell that is a Text keeps its style."""
    rows = list(rows)
    are_numeric = [any(type(row[column]) in (int, float) for row in rows) for column in range(len(header))]
    texts = [
        [cell if isinstance(cell, Text) else plain(_cell(cell)) for cell in row] for row in [header, *rows]
    ]
    # In a pipe, a row stays on one line.
    console = out if out.is_terminal else Console(width=_UNLIMITED)
    if title:
        console.print(plain(title, "bold"))
    columns = [[cell.plain.expandtabs() for cell in column] for column in zip(*texts, strict=True)]
    if widths := column_widths(columns, console.width - _GAP * len(header)):
        console.print(_side_by_side(texts, widths, are_numeric))
    else:
        console.print(_one_below_another(texts))


def _side_by_side(texts: list[list[Text]], widths: list[int], are_numeric: list[bool]) -> "Table":
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    for name, width, is_numeric in zip(texts[0], widths, are_numeric, strict=True):
        table.add_column(name, justify="right" if is_numeric else "left", overflow="fold", width=width)
    for row in texts[1:]:
        table.add_row(*row)
    return table


def _one_below_another(texts: list[list[Text]]) -> "Table":
    """A line for each column of each row. With no rows, the names alone."""
    from rich.table import Column, Table

    header, *rows = texts
    table = Table.grid(Column(style="bold", overflow="fold"), Column(overflow="fold"), padding=(0, _GAP))
    for number, row in enumerate(rows or [[Text()] * len(header)]):
        if number:
            table.add_row()
        for name, cell in zip(header, row, strict=True):
            table.add_row(name, cell)
    return table


def print_table(table: "pa.Table", *, title: str | None = None) -> None:
    print_rows(
        table.column_names, zip(*(column.to_pylist() for column in table.columns), strict=True), title=title
    )


def progress_bar() -> "Progress":
    """A bar on standard error, if that is a terminal. Its tasks take a `detail` field, made with `plain`."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
    from rich.table import Column

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=20),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.fields[detail]}", markup=False, table_column=Column(no_wrap=True, ratio=1)),
        console=err,
        transient=True,
        expand=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=not err.is_terminal,
    )


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.01 else f"{value:.3g}"
    return str(value)
