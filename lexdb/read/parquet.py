"""Parquet: a row is a document."""

import json
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from lexdb.read.columns import Columns
from lexdb.read.document import Document
from lexdb.read.entries import check_unpacked, seekable
from lexdb.read.input_file import InputFile, MalformedError
from lexdb.read.jsonl import DECODER

_BATCH_ROWS = 256


def read_documents(file: InputFile) -> Iterator[Document]:
    try:
        with seekable(file.stream) as stream:
            table = pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
            groups = [table.metadata.row_group(index) for index in range(table.num_row_groups)]
            check_unpacked(sum(group.total_byte_size for group in groups), stream.seek(0, 2))
            columns = Columns.choose(table.schema_arrow.names, file.options)
            rows = enumerate(_rows(table), 1)
            for document in file.parse_each(rows, lambda line, row: columns.document(file, line, row)):
                # Dates, decimals and NaN have no place in JSON as they are.
                document.metadata = DECODER.decode(json.dumps(document.metadata, default=str))
                yield document
    except (pa.ArrowException, OverflowError) as error:
        raise MalformedError(f"this is not a whole Parquet file ({error}).") from None


def _rows(table: pq.ParquetFile) -> Iterator[dict[str, Any]]:
    for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
        yield from pa.table(list(map(_plain, batch.columns)), names=batch.schema.names).to_pylist()


def _plain(column: pa.Array) -> pa.Array:
    """Some writers store text as bytes, and Python has no type for nanoseconds."""
    if pa.types.is_timestamp(column.type):
        return column.cast(pa.timestamp("us"), safe=False)
    if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        try:
            return column.cast(pa.large_string())
        except pa.ArrowInvalid:
            return pa.nulls(len(column))  # an image or the like, which is neither text nor metadata
    return column
