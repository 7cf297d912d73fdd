"""JSON Lines: one object a line."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from lexdb.read.columns import Columns
from lexdb.read.document import Document, Span
from lexdb.read.input_file import SURROGATE, InputFile, MalformedError
from lexdb.read.spans import add_span

# NaN and Infinity are not JSON, but Python and pandas write them for a missing value.
DECODER = json.JSONDecoder(parse_constant=lambda name: None, strict=False)
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_documents(file: InputFile) -> Iterator[Document]:
    choose_columns = lru_cache(partial(Columns.choose, options=file.options))

    def parse(line: int, text: str) -> Document:
        record = _decode(file.check(text, line))
        document = choose_columns(tuple(record)).document(file, line, record)
        spans = record.get("spans")
        for span in spans if isinstance(spans, list) else [] if spans is None else [spans]:
            add_span(file, document, *_span(span))
        return document

    return file.parse_each((line for line in file.lines() if line[1].strip()), parse)


def _decode(text: str) -> dict[str, Any]:
    try:
        record = DECODER.decode(text)
        if _ESCAPED_SURROGATE.search(text):  # half a pair cannot be stored; one for one keeps offsets
            record = DECODER.decode(SURROGATE.sub("\ufffd", json.dumps(record, ensure_ascii=False)))
    except json.JSONDecodeError as error:
        raise MalformedError(f"this is not valid JSON ({error.msg}: column {error.colno}).") from None
    except (RecursionError, ValueError):
        raise MalformedError("the JSON is nested too deeply, or has a number that is too long.") from None
    if not isinstance(record, dict):
        raise MalformedError('each line must be a JSON object, such as {"id": "1", "text": "..."}.')
    return record


def _span(given: object) -> tuple[Span | None, str | None]:
    """A span, or None if it is malformed, and the text that it claims to cover."""
    match given:
        case {"start": int(start), "end": int(end), "label": str(label), **others}:
            quote = others.get("text")
            return Span(start, end, label), quote if isinstance(quote, str) else None
        case [int(start), int(end), str(label)]:
            return Span(start, end, label), None
    return None, None
