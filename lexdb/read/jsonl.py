"""JSON Lines: one object a line."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from lexdb.read.columns import Columns
from lexdb.read.document import Document, Span
from lexdb.read.input_file import InputFile, MalformedError
from lexdb.read.spans import OFFSET, add_span, check_not_shifted
from lexdb.surrogates import storable

# NaN and Infinity are not JSON, but Python and pandas write them for a missing value.
DECODER = json.JSONDecoder(parse_constant=lambda name: None, strict=False)
_OFFSETS = re.compile(rf"({OFFSET})(?:\.0)? ({OFFSET})(?:\.0)?")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_documents(file: InputFile) -> Iterator[Document]:
    choose_columns = lru_cache(partial(Columns.choose, options=file.options))

    def parse(line: int, text: str) -> Document:
        record = _decode(file.check(text, line))
        document = choose_columns(tuple(record)).document(file, line, record)
        spans = record.get("spans")
        given = [] if spans is None else list(map(_span, spans if isinstance(spans, list) else [spans]))
        for span, quote in given:
            add_span(file, document, span, quote)
        if file.is_gold and any(quote is None for _, quote in given):
            check_not_shifted(document)
        return document

    return file.parse_each((line for line in file.lines() if line[1].strip()), parse)


def _decode(text: str) -> dict[str, Any]:
    try:
        record = DECODER.decode(text)
        if _ESCAPED_SURROGATE.search(text):
            record = DECODER.decode(storable(json.dumps(record, ensure_ascii=False)))
    except json.JSONDecodeError as error:
        fault = f"this is not valid JSON ({error.msg}: column {error.pos + 1})"
        raise MalformedError(f"{fault}. JSON Lines has one whole object a line.") from None
    except (RecursionError, ValueError):
        raise MalformedError("the JSON is nested too deeply, or has a number that is too long.") from None
    if not isinstance(record, dict):
        raise MalformedError('each line must be a JSON object, such as {"id": "1", "text": "..."}.')
    return record


def _span(given: object) -> tuple[Span | None, str | None]:
    """A span, or None if it is malformed, and the text that it claims to cover."""
    quote = given.get("text") if isinstance(given, dict) else None
    match given:
        case {"start": start, "end": end, "label": str(label)} | [start, end, str(label)]:
            # Exports write a whole number as 5, 5.0 or "5".
            if offsets := _OFFSETS.fullmatch(f"{start} {end}"):
                return Span(int(offsets[1]), int(offsets[2]), label), quote if isinstance(
                    quote, str
                ) else None
    return None, None
