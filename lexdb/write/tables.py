"""Arrow tables as CSV, JSON and plain lines, in UTF-8."""

import csv
import json
import math
from decimal import Decimal
from typing import Any, BinaryIO

import pyarrow as pa

from lexdb.read.formula_guard import guard

_ROWS_AT_ONCE = 50_000


class _LineFeeds:
    """Ends each row with a line feed. Python quotes a carriage return only if its own rows end in one."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream

    def write(self, row: str) -> None:
        self.stream.write(row[:-2].encode() + b"\n")


def write_csv(table: pa.Table, stream: BinaryIO, *, delimiter: str = ",", has_header: bool = True) -> None:
    """Text that a spreadsheet would run as a formula is guarded."""
    writer = csv.writer(_LineFeeds(stream), delimiter=delimiter, lineterminator="\r\n")
    if has_header:
        writer.writerow(guard(pa.array(table.column_names, pa.string())).to_pylist())
    for batch in table.to_batches(_ROWS_AT_ONCE):
        writer.writerows(zip(*(guard(column).to_pylist() for column in batch.columns), strict=True))


def write_lines(lines: pa.ChunkedArray, stream: BinaryIO) -> None:
    for start in range(0, len(lines), _ROWS_AT_ONCE):
        stream.write(("\n".join(lines.slice(start, _ROWS_AT_ONCE).to_pylist()) + "\n").encode())


def write_json(table: pa.Table, stream: BinaryIO) -> None:
    """An array of objects, one to a line."""
    rows = table.to_pylist()
    for name in (field.name for field in table.schema if isinstance(field.type, pa.JsonType)):
        for row in rows:
            row[name] = row[name] and json.loads(row[name])
    lines = (json.dumps(_jsonable(row), ensure_ascii=False, default=str) for row in rows)
    stream.write(("[" + ",\n ".join(lines) + "]\n").encode())


def _jsonable(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _jsonable(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_jsonable(item) for item in value]
    if isinstance(value, Decimal):  # DuckDB's sums of integers arrive so
        return int(value) if value == value.to_integral_value() else float(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value
