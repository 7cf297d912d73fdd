"""Judging a lexicon by tagging gold documents with it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from lexdb.annotate.tokens import Ints
from lexdb.errors import UsageError
from lexdb.evaluate.labels import Gold, gold_documents, map_labels
from lexdb.evaluate.offsets import offset_notes
from lexdb.evaluate.scores import COUNTS, MEASURES, PARTIAL_CREDIT, Extent, Pairing, measures, pair_spans
from lexdb.tag.keyed_text import key_text
from lexdb.tag.lexicons import Source, follows_abbreviations, lexicon_of
from lexdb.tag.matcher import Matcher

OVERALL = "overall"
Notify = Callable[[str], None]


class Trial:
    """Gold documents, tokenized once, to score one source's lexicon on at any size."""

    def __init__(
        self,
        source: Source,
        gold: Gold,
        *,
        labels: Mapping[str, str] | None = None,
        abbreviations: bool | None = None,
    ) -> None:
        self._source = source
        self._whole = lexicon_of(source)
        self._abbreviations = follows_abbreviations(source, abbreviations)
        self.documents = gold_documents(gold)
        mapping = map_labels(self.documents, sorted(self._whole["class"].unique().to_pylist()), labels)
        self.classes, self.notes = mapping.classes, mapping.notes + offset_notes(self.documents)
        self._text = key_text([document.text for document in self.documents], self._abbreviations)
        self._gold: dict[tuple[int, str], list[Extent]] = defaultdict(list)
        for index, document in enumerate(self.documents):
            for start, end, label in document.spans:
                if label in mapping.class_of:
                    self._gold[index, mapping.class_of[label]].append((start, end))

    def lexicon(self, size: int | None) -> pa.Table:
        return self._whole if size is None else lexicon_of(self._source, size=size)

    def pairings(self, lexicon: pa.Table) -> Iterator[tuple[int, str, Pairing]]:
        """Per document and class that has gold or tagged spans."""
        spans = Matcher(lexicon, abbreviations=self._abbreviations).find_keyed(self._text)
        tagged = defaultdict(list)
        for index, start, end, class_name in zip(
            *spans.drop_columns("term").to_pydict().values(), strict=True
        ):
            if class_name in self.classes:
                tagged[index, class_name].append((start, end))
        for place in sorted(self._gold.keys() | tagged.keys()):
            yield place[0], place[1], pair_spans(self._gold.get(place, ()), tagged.get(place, ()))

    def counts(self, lexicon: pa.Table) -> dict[str, Ints]:
        """Per class, a row of COUNTS for each document."""
        counts: dict[str, Ints] = {
            name: np.zeros((len(self.documents), len(COUNTS)), np.int64) for name in self.classes
        }
        for index, class_name, pairing in self.pairings(lexicon):
            counts[class_name][index] = pairing.counts
        return counts


def evaluate(
    run: Source,
    gold: Gold,
    *,
    labels: Mapping[str, str] | None = None,
    at: Sequence[int] | None = None,
    abbreviations: bool | None = None,
    notify: Notify = lambda note: None,
) -> pa.Table:
    """One row per size and class, and one "overall": counts, and precision, recall and F1.

    Those three give half credit for an overlap; `strict_f1`, `lenient_f1` and so on give none and all.
    `at` lists sizes in learned terms a class, to which the seeds alone (0) are added. `labels` maps gold
    labels to classes, and `notify` hears of any label or class that is left out.
    """
    trial = Trial(run, gold, labels=labels, abbreviations=abbreviations)
    for note in trial.notes:
        notify(note)
    rows = []
    for size in sizes_for(at):
        lexicon = trial.lexicon(size)
        classes = with_overall(trial.counts(lexicon))
        terms = term_counts(lexicon, trial.classes)
        for name, counts in classes:
            rows.append({"size": size, "class": name, "terms": terms[name], **_scores(counts.sum(axis=0))})
    return table_by_size(rows)


def commonest_errors(
    run: Source,
    gold: Gold,
    *,
    top: int = 10,
    labels: Mapping[str, str] | None = None,
    size: int | None = None,
    abbreviations: bool | None = None,
) -> pa.Table:
    """Per class, the `top` commonest false positives and misses: class, error, text and count."""
    trial = Trial(run, gold, labels=labels, abbreviations=abbreviations)
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for index, class_name, pairing in trial.pairings(trial.lexicon(size)):
        text = trial.documents[index].text
        for error, extents in (("false positive", pairing.false), ("miss", pairing.missed)):
            tallies[class_name, error].update(" ".join(text[start:end].split()) for start, end in extents)
    schema = pa.schema({"class": pa.string(), "error": pa.string(), "text": pa.string(), "count": pa.int64()})
    rows = [
        dict(zip(schema.names, (*kind, text, count), strict=True))
        for kind in sorted(tallies)
        for text, count in sorted(tallies[kind].items(), key=lambda item: (-item[1], item[0]))[:top]
    ]
    return pa.Table.from_pylist(rows, schema)


def sizes_for(at: Sequence[int] | None) -> Sequence[int | None]:
    sizes = checked_sizes(at, least=0)
    return sorted({0, *sizes}) if sizes else [None]


def checked_sizes(at: Sequence[int] | None, *, least: int) -> list[int]:
    sizes = np.ravel(() if at is None else at)
    if sizes.size and (sizes.dtype.kind not in "iu" or sizes.min() < least):
        raise UsageError(f"The sizes for --at must be whole numbers, {least} or more.")
    return sorted(set(sizes.tolist()))


def table_by_size(rows: list[dict[str, Any]]) -> pa.Table:
    """The size is null for a whole lexicon."""
    table = pa.Table.from_pylist(rows)
    return table.set_column(0, "size", table["size"].cast(pa.int64()))


def with_overall(counts: Mapping[str, Ints]) -> list[tuple[str, Ints]]:
    return [*counts.items(), (OVERALL, np.sum(list(counts.values()), axis=0))]


def term_counts(lexicon: pa.Table, classes: Sequence[str]) -> dict[str, int]:
    """Per class and overall: how many terms it has. A run may have fewer than the size asked for."""
    sizes = {row["values"]: row["counts"] for row in lexicon["class"].value_counts().to_pylist()}
    terms = {name: sizes.get(name, 0) for name in classes}
    return terms | {OVERALL: sum(terms.values())}


def _scores(counts: Ints) -> dict[str, Any]:
    scores = dict(zip(COUNTS, counts.tolist(), strict=True))
    for credit in sorted(PARTIAL_CREDIT):
        names = MEASURES if credit == "average" else [f"{credit}_{measure}" for measure in MEASURES]
        scores |= zip(names, measures(counts, credit).tolist(), strict=True)
    return scores
