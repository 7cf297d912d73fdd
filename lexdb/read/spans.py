"""Checks gold spans against their text."""

import re

from lexdb.read.document import Document, Span
from lexdb.read.input_file import InputFile, MalformedError

OFFSET = "[0-9]{1,12}"  # as a pattern
_RAGGED_SPANS, _RAGGED_SHARE = 3, 0.5


def add_span(
    file: InputFile, document: Document, span: Span | None, quote: str | None, line: int | None = None
) -> None:
    """Add a span if it fits. One that does not, or is malformed (None), is an error in gold alone."""
    fault = (
        _fault(document.text, span, quote)
        if span
        else "a span needs a label, and whole numbers for start and end."
    )
    if span and not fault:
        document.spans.append(span)
    elif file.is_gold:
        raise MalformedError(f"in document {document.name!r}, {fault}", line)


def fits(text: str, span: Span, quote: str | None) -> bool:
    return _fault(text, span, quote) is None


def check_not_shifted(document: Document) -> None:
    """Spans that quote no text can fit and still be shifted. Then most of them start or end off a word."""
    ragged = [span for span in document.spans if _is_ragged(document.text, span)]
    if len(ragged) >= _RAGGED_SPANS and len(ragged) > _RAGGED_SHARE * len(document.spans):
        start, end, _ = ragged[0]
        raise MalformedError(
            f"in document {document.name!r}, offsets look shifted: {len(ragged)} of {len(document.spans)} "
            f"spans cut words, as {start}-{end} does ({document.text[start:end][:80]!r}). Offsets count "
            'characters, from 0. If they are right, give each span its "text".'
        )


def _is_ragged(text: str, span: Span) -> bool:
    """Whether both ends are off. One alone may be meant, as in the "nitro" of "nitrobenzene"."""
    before, after = text[span.start - 1 : span.start], text[span.end : span.end + 1]
    first, last = text[span.start], text[span.end - 1]
    starts_off = first.isspace() or (first.isalnum() and before.isalnum())
    ends_off = last.isspace() or (last.isalnum() and after.isalnum()) or last in ",.;"
    return starts_off and ends_off


def _fault(text: str, span: Span, quote: str | None) -> str | None:
    where = f"the span {span.start}-{span.end}"
    if not 0 <= span.start < span.end <= len(text):
        return f"{where} does not fit the text, which has {len(text)} characters. Mend the offsets."
    found = text[span.start : span.end]
    if quote is None or _words(found) == _words(quote):
        return None
    advice = "Offsets count characters, from 0" + (", and CRLF as two." if "\r\n" in text else ".")
    return f"{where} covers {found[:80]!r}, not {quote[:80]!r}. {advice}"


def _words(text: str) -> list[str]:
    # PubTator's tools write a space for a quotation mark.
    return re.findall(r'[^\s"]+', text)
