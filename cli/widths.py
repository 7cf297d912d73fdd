"""Sharing a terminal's width among a table's columns. Rich would shrink them alike, and cut words in two."""

from collections.abc import Sequence

from rich.cells import cell_len

_LONGEST_WORD = 20  # a longer one may be cut
_NARROWEST_PROSE = 16


def column_widths(columns: Sequence[Sequence[str]], room: int) -> list[int] | None:
    """A width for each column of cells, or None if they cannot be read side by side in that room."""
    wanted = [
        max((cell_len(line) for cell in cells for line in cell.split("\n")), default=0) for cells in columns
    ]
    if sum(wanted) <= room:
        return wanted
    widths = [min(width, _narrowest(cells)) for width, cells in zip(wanted, columns, strict=True)]
    if sum(widths) > room:
        return None
    # Each spare place goes to the column that wraps to the most lines.
    for _ in range(room - sum(widths)):
        widths[max(range(len(widths)), key=lambda column: wanted[column] / max(widths[column], 1))] += 1
    return widths


def _narrowest(cells: Sequence[str]) -> int:
    word = max((cell_len(word) for cell in cells for word in cell.split()), default=0)
    return max(min(word, _LONGEST_WORD), _NARROWEST_PROSE)
