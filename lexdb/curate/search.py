"""Where the corpus mentions a class: the spans that `tag` finds, by document, sentence or term."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.curate.concordance import documents_of
from lexdb.curate.excerpts import excerpts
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

    def documents(self, limit: int | None = None) -> pa.Table:
        """Those with the most mentions first: document_id, name, title, mentions, and terms with counts."""
        return self._summary("documents", limit)

    def terms(self, limit: int | None = None) -> pa.Table:
        """The commonest first: term, mentions and documents."""
        return self._summary("terms", limit)

    def sentences(self, limit: int | None = None) -> pa.Table:
        """In the corpus's order: document_id, name, sentence, start, end, first_mention, terms and text."""
        places = self._summary("sentences", limit)
        documents = documents_of(self.store, places)
        numbers, starts, ends = (places[name].to_pylist() for name in ("document_id", "start", "end"))
        names = [documents[number][0] for number in numbers]
        texts = [
            documents[number][1][start:end] for number, start, end in zip(numbers, starts, ends, strict=True)
        ]
        named = places.add_column(1, "name", pa.array(names, pa.string()))
        return named.append_column("text", pa.array(texts, pa.string()))

    def _summary(self, unit: str, limit: int | None) -> pa.Table:
        return self.store.query(f"curate/found_{unit}", found=self.mentions, limit=checked_limit(limit))


def search(
    run: RunHandle, class_name: str, *, terms: Sequence[str] = (), abbreviations: bool | None = None
) -> Found:
    """Find the mentions of a class in the corpus or, with `terms`, of those terms of it."""
    class_name = run.class_named(class_name)
    # The other classes take part, since a longer term of theirs wins.
    lexicon = lexicon_of(run)
    chosen = _chosen_terms(run, lexicon, class_name, terms)
    matcher = Matcher(lexicon, abbreviations=follows_abbreviations(run, abbreviations))
    wanted = pc.field("class") == class_name
    if chosen:
        wanted &= pc.field("term").isin(chosen)
    # One range is matched while the next is read.
    with ThreadPoolExecutor(1) as worker:
        ranges = excerpts(run.store, lexicon["key"].to_pylist(), abbreviations=matcher.abbreviations)
        parts = [
            spans.filter(wanted).select(_MENTIONS.names).cast(_MENTIONS)
            for spans in worker.map(lambda excerpt: excerpt.find(matcher), ranges)
        ]
    return Found(run.store, class_name, pa.concat_tables([_MENTIONS.empty_table(), *parts]))


def _chosen_terms(run: RunHandle, lexicon: pa.Table, class_name: str, terms: Sequence[str]) -> list[str]:
    if not terms:
        return []
    own = lexicon.filter(pc.field("class") == class_name)
    spelling = dict(zip(own["key"].to_pylist(), own["term"].to_pylist(), strict=True))
    resolved = [term for term, _ in look_up(run.store, terms, run.name)]
    for term in resolved:
        if term.key not in spelling:
            raise UsageError(f"{term.typed!r} is not in {class_name}. `lexdb explain` says why not.")
    return [spelling[term.key] for term in resolved]
