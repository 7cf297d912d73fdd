"""Random sentences to annotate, and random terms to judge."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.tokens import Ints
from lexdb.errors import UsageError
from lexdb.runs import RunHandle
from lexdb.tag.keyed_text import key_text
from lexdb.tag.matcher import Matcher
from lexdb.tag.tagging import corpus_batches, tag_batches

_SHORTEST_SENTENCE = 5  # tokens; headings and claim numbers give an annotator nothing to do


def sample(
    run: RunHandle,
    *,
    size: int = 100,
    class_name: str | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> pa.Table:
    """A sentence each from `size` documents of the high and of the medium density stratum, shuffled.

    The columns are id, document, stratum, density, start (in the document) and text.
    """
    generator = _generator(size, seed)
    matcher = Matcher(run.keyed_lexicon(class_name), abbreviations=False)
    ids: list[int] = []
    spans: list[int] = []
    for tagged in tag_batches(matcher, corpus_batches(run.store), workers=workers):
        ids += tagged.batch.numbers
        spans += np.bincount(tagged.spans["document"], minlength=len(tagged.batch.texts)).tolist()
    if not any(spans):
        raise UsageError(
            f"No term of run {run.name!r} is in the corpus, so no document is denser than another."
        )
    counts = pa.table({"document_id": ids, "spans": spans, "draw": generator.permutation(len(ids))})
    rows = []
    for name, text, stratum, density in run.store.execute(
        "evaluate/density_strata", span_counts=counts, size=size
    ).fetchall():
        start, end = generator.choice(_sentences(text)).tolist()
        place = {"id": f"{name}@{start}", "document": name, "stratum": stratum, "density": density}
        rows.append(place | {"start": start, "text": text[start:end]})
    return pa.Table.from_pylist(rows)


def sample_terms(
    run: RunHandle, *, size: int = 100, class_name: str | None = None, seed: int = 0
) -> pa.Table:
    """`size` learned terms a class, shuffled: class, term, frequency and an empty decision to fill in."""
    generator = _generator(size, seed)
    learned = run.lexicon(class_name).filter(pc.field("origin") == "learned")
    if not len(learned):
        raise UsageError(f"Run {run.name!r} has no learned terms. Grow it first with lexdb bootstrap.")

    def draws() -> Iterator[pa.Table]:
        for name in learned["class"].unique():
            terms = learned.filter(pc.field("class") == name)
            yield terms.take(generator.permutation(len(terms))[:size])

    chosen = pa.concat_tables(draws()).select(["class", "term", "frequency"])
    return chosen.append_column("decision", pa.repeat("", len(chosen)))


def _generator(size: int, seed: int) -> np.random.Generator:
    if size < 1 or seed < 0:
        raise UsageError("A sample's size must be 1 or more, and its seed 0 or more.")
    return np.random.default_rng(seed)


def _sentences(text: str) -> Ints:
    """Rows of start and end: the sentences that are long enough, or else the longest."""
    tokens = key_text([text], False)
    first = np.flatnonzero(tokens.opens_sentence)
    length = np.diff(first, append=len(tokens.form))
    extents = np.stack([tokens.start[first], tokens.end[first + length - 1]], axis=1)
    return np.asarray(extents[length >= min(_SHORTEST_SENTENCE, length.max())])
