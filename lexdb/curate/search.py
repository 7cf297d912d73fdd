"""Where the corpus mentions a class: the spans that `tag` finds, by document, sentence or term."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.curate.aside import aside
from lexdb.curate.concordance import documents_of
from lexdb.curate.excerpts import excerpts
from lexdb.curate.layout import Layout
from lexdb.curate.lookup import checked_limit, look_up
from lexdb.errors import UsageError
from lexdb.runs import RunHandle
from lexdb.store import Store
from lexdb.tag.lexicons import follows_abbreviations, lexicon_of
from lexdb.tag.matcher import Matcher

_MENTIONS = pa.schema(
    dict.fromkeys(("document_id", "sentence", "start", "end"), pa.int32()) | {"term": pa.string()}
)


@dataclass(frozen=True)
class Found:
    """The mentions of a class. Summing them up needs the database open."""

    store: Store
    class_name: str
    mentions: pa.Table  # document_id, sentence, start, end and term, in the corpus's order
    _opening: dict[int, tuple[str, str]] = field(repr=False)  # as in Layout

    def documents(self, limit: int | None = None) -> pa.Table:
        """Those with the most mentions first: document_id, name, title, mentions, and terms with counts."""
        return self._summary("documents", limit)

    def terms(self, limit: int | None = None) -> pa.Table:
        """The commonest first: term, mentions and documents."""
        return self._summary("terms", limit)

    def sentences(self, limit: int | None = None) -> pa.Table:
        """In the corpus's order: document_id, name, sentence, start, end, first_mention, terms and text."""
        places = self.store.query(
            "curate/found_sentences", found=self._of_first_sentences(checked_limit(limit))
        )
        numbers, starts, ends = (places[name].to_pylist() for name in ("document_id", "start", "end"))
        documents = (
            self._opening if self._opening.keys() >= set(numbers) else documents_of(self.store, places)
        )
        names = [documents[number][0] for number in numbers]
        texts = [
            documents[number][1][start:end] for number, start, end in zip(numbers, starts, ends, strict=True)
        ]
        named = places.add_column(1, "name", pa.array(names, pa.string()))
        return named.append_column("text", pa.array(texts, pa.string()))

    def _of_first_sentences(self, limit: int | None) -> pa.Table:
        document, sentence = (self.mentions[name].to_numpy() for name in ("document_id", "sentence"))
        firsts = np.flatnonzero(np.diff(document, prepend=-1) | np.diff(sentence, prepend=-1))
        return (
            self.mentions if limit is None or limit >= len(firsts) else self.mentions.slice(0, firsts[limit])
        )

    def _summary(self, unit: str, limit: int | None) -> pa.Table:
        return self.store.query(f"curate/found_{unit}", found=self.mentions, limit=checked_limit(limit))


def search(
    run: RunHandle, class_name: str, *, terms: Sequence[str] = (), abbreviations: bool | None = None
) -> Found:
    """Find the mentions of a class in the corpus or, with `terms`, of those terms of it."""
    class_name = run.class_named(class_name)
    with aside(run.store, Layout.of) as layout, ThreadPoolExecutor(1) as worker:
        # The other classes take part, since a longer term of theirs wins.
        lexicon = lexicon_of(run)
        chosen = _chosen_terms(run, lexicon, class_name, terms)
        matcher = Matcher(lexicon, abbreviations=follows_abbreviations(run, abbreviations))
        keys = lexicon["key"].to_pylist()
        ranges = excerpts(
            run.store, keys, abbreviations=matcher.abbreviations, cells=lambda: layout.result().cells
        )
        # One range is matched while the next is read.
        parts = list(worker.map(lambda excerpt: _wanted(excerpt.find(matcher), class_name, chosen), ranges))
        mentions = pa.concat_tables([_MENTIONS.empty_table(), *parts])
        return Found(run.store, class_name, mentions, layout.result().opening)


def _wanted(spans: pa.Table, class_name: str, terms: list[str]) -> pa.Table:
    is_wanted = pc.equal(spans["class"], class_name)
    if terms:
        is_wanted = pc.and_(is_wanted, pc.is_in(spans["term"], pa.array(terms)))
    return spans.select(_MENTIONS.names).filter(is_wanted).cast(_MENTIONS)


def _chosen_terms(run: RunHandle, lexicon: pa.Table, class_name: str, terms: Sequence[str]) -> list[str]:
    if not terms:
        return []
    own = lexicon.filter(pc.equal(lexicon["class"], class_name))
    spelling = dict(zip(own["key"].to_pylist(), own["term"].to_pylist(), strict=True))
    resolved = [term for term, _ in look_up(run.store, terms, run.name)]
    for term in resolved:
        if term.key not in spelling:
            raise UsageError(f"{term.typed!r} is not in {class_name}. `lexdb explain` says why not.")
    return [spelling[term.key] for term in resolved]
