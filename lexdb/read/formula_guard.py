"""Keeps a spreadsheet from running a CSV cell as a formula, and undoes that on reading."""

import re

import pyarrow as pa
import pyarrow.compute as pc

# Leading apostrophes count too, so that a cell which already looks guarded survives the round trip.
_RISKY = r"^[' ]*[=+\-@\t\r\n]"


def guard(column: pa.Array) -> pa.Array:
    """Put an apostrophe before each risky cell. Columns that are not text come back as they are."""
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pa.types.is_string_view(column.type):
        column = column.cast(pa.large_string())
    if not (pa.types.is_string(column.type) or pa.types.is_large_string(column.type)):
        return column
    return pc.if_else(
        pc.match_substring_regex(column, _RISKY), pc.utf8_replace_slice(column, 0, 0, "'"), column
    )


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and re.match(_RISKY, cell[1:]) else cell
