"""Terms in their context: a few lines from the corpus for each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pyarrow as pa

from lexdb.curate.excerpts import Excerpt, excerpts
from lexdb.store import Store
from lexdb.tag.matcher import Matcher

_CONTEXT, _WORDING = 100, 30  # characters on each side: those quoted, and those that tell two lines apart
_SPACES = re.compile(r"\s+")


@dataclass(frozen=True)
class Line:
    document: str  # its name
    before: str
    match: str
    after: str


def concordances(store: Store, terms: Mapping[str, str], *, lines: int) -> dict[str, list[Line]]:
    """For spellings by key: places where each stands alone, and then those inside longer phrases.

    The corpus is read only until every term has as many documents as lines.
    """
    documents: dict[str, set[int]] = defaultdict(set)
    parts = []
    for excerpt in excerpts(store, terms) if lines else ():
        wanting = {key: term for key, term in terms.items() if len(documents[key]) < lines}
        for spans in _uses(excerpt, wanting):
            parts.append(spans)
            for row in spans.group_by("class").aggregate([("document_id", "distinct")]).to_pylist():
                documents[row["class"]].update(row["document_id_distinct"])
        if all(len(documents[key]) >= lines for key in terms):
            break
    # Boilerplate repeats across documents, so take spare places and keep one line for each wording.
    wordings: dict[str, dict[str, Line]] = {key: {} for key in terms}
    if parts:
        occurrences = pa.concat_tables(parts)
        places = store.query("curate/concordance_places", occurrences=occurrences, lines=2 * lines)
        texts = documents_of(store, places)
        for key, document_id, start, end in zip(*places.to_pydict().values(), strict=True):
            name, text = texts[document_id]
            pieces = text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
            line = Line(name, *(_SPACES.sub(" ", piece) for piece in pieces))
            wordings[key].setdefault(line.before[-_WORDING:] + line.after[:_WORDING], line)
    return {key: list(found.values())[:lines] for key, found in wordings.items()}


def documents_of(store: Store, places: pa.Table) -> dict[int, tuple[str, str]]:
    """The name and text for each `document_id` of a table."""
    rows = store.execute("curate/texts", places=places).fetchall()
    return {document_id: (name, text) for document_id, name, text in rows}


def _uses(excerpt: Excerpt, terms: Mapping[str, str]) -> Iterator[pa.Table]:
    """Each key is its own class, so a longer one hides it. Those that were always hidden try again."""
    while terms:
        lexicon = pa.table({"class": list(terms), "key": list(terms), "term": list(terms.values())})
        if not (spans := excerpt.find(Matcher(lexicon, abbreviations=False))):
            return
        yield spans
        seen = set(spans["class"].unique().to_pylist())
        terms = {key: term for key, term in terms.items() if key not in seen}
