"""Notices gold whose offsets were counted another way. The readers see only one document at a time."""

from collections.abc import Sequence

from lexdb.errors import InputError
from lexdb.read.document import Document

# What to add to each start and end to mend a slip: inclusive ends, counting from 1, a lost or added line end.
_MENDS = ((0, 1), (-1, 0), (-1, -1), (1, 1), (-2, -2), (2, 2))
_FEWEST_MISFITS = 3
_MENDED_SHARE = 0.8


def check_offsets(documents: Sequence[Document]) -> None:
    """Refuse gold whose spans mostly cut words, and would not if all were moved alike."""
    spans = [(document, start, end) for document in documents for start, end, _ in document.spans]
    misfits = [span for span in spans if not _is_whole(*span)]
    if len(misfits) < _FEWEST_MISFITS or 2 * len(misfits) <= len(spans):
        return
    mended = {
        (left, right): sum(_is_whole(document, start + left, end + right) for document, start, end in spans)
        for left, right in _MENDS
    }
    left, right = max(mended, key=mended.__getitem__)
    if mended[left, right] >= _MENDED_SHARE * len(spans):
        document, start, end = misfits[0]
        raise InputError(
            f"The gold's offsets look shifted: {len(misfits):,} of {len(spans):,} spans cut words, as "
            f"{start}-{end} does in document {document.name!r} ({document.text[start:end][:80]!r}). Offsets "
            f"count from 0, and the end is exclusive. Move each start by {left:+} and each end by {right:+}."
        )


def offset_notes(documents: Sequence[Document]) -> list[str]:
    """Names documents whose last spans all cut words, as when offsets count bytes or the text was edited."""
    names = []
    for document in documents:
        last = sorted({(start, end) for start, end, _ in document.spans})[-_FEWEST_MISFITS:]
        if sum(not _is_whole(document, *extent) for extent in last) == _FEWEST_MISFITS:
            names.append(document.name)
    note = (
        f"The last gold spans cut words in {len(names):,} of {len(documents):,} documents, such as "
        f"{', '.join(map(repr, names[:3]))}. If their offsets are shifted, the scores are too low."
    )
    return [note] if names else []


def _is_whole(document: Document, start: int, end: int) -> bool:
    text = document.text
    if not 0 <= start < end <= len(text) or text[start].isspace() or text[end - 1].isspace():
        return False
    return not any(0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum() for edge in (start, end))
