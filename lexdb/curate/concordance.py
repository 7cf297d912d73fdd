"""Terms in their context: a few lines from the corpus for each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from lexdb.curate.excerpts import excerpts
from lexdb.store import Store
from lexdb.tag.keyed_text import KeyedText
from lexdb.tag.trie import Trie

_CONTEXT = 100  # characters on each side
_SPACES = re.compile(r"\s+")


@dataclass(frozen=True)
class Line:
    document: str  # its name
    before: str
    match: str
    after: str


def concordances(store: Store, keys: Sequence[str], *, lines: int) -> dict[str, list[Line]]:
    """Per key, its uses in as many documents as may be, those inside longer phrases too."""
    found: dict[str, list[Line]] = {key: [] for key in keys}
    sought = pa.array(list(found), pa.string())
    trie = Trie(sought)
    parts = [_occurrences(part.text, trie, sought) for part in excerpts(store, found)] if lines else []
    if not parts:
        return found
    places = store.query("curate/concordance_places", occurrences=pa.concat_tables(parts), lines=lines)
    documents = documents_of(store, places)
    for key, document_id, start, end in zip(*places.to_pydict().values(), strict=True):
        name, text = documents[document_id]
        pieces = text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
        found[key].append(Line(name, *(_SPACES.sub(" ", piece) for piece in pieces)))
    return found


def documents_of(store: Store, places: pa.Table) -> dict[int, tuple[str, str]]:
    """The name and text for each `document_id` of a table."""
    rows = store.execute("curate/texts", places=places).fetchall()
    return {document_id: (name, text) for document_id, name, text in rows}


def _occurrences(text: KeyedText, trie: Trie, keys: pa.StringArray) -> pa.Table:
    inner, final = trie.word_ids(text.inner_keys), trie.word_ids(text.last_keys)
    matches = trie.search(inner, final, text.form, text.opens_sentence)
    if len(text.acronyms):
        as_written = text.form.copy()
        as_written[text.acronyms] = text.acronym_form
        more = trie.search(inner, final, as_written, text.opens_sentence)
        matches = np.concatenate([matches, more], axis=1)
    first, last, row = matches
    return pa.table(
        {
            "key": pa.DictionaryArray.from_arrays(row, keys),
            "document_id": text.document[first],
            "start": text.start[first],
            "end": text.end[last],
        }
    )
