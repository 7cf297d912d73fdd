"""Cohen's kappa between two annotations of the same documents, token by token."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import numpy as np
import pyarrow as pa

from lexdb.annotate.tokens import Flags, Ints
from lexdb.errors import InputError, UsageError
from lexdb.evaluate.evaluation import OVERALL, Notify
from lexdb.evaluate.labels import Gold, gold_documents, labels_in, renamed_labels
from lexdb.read.document import Document
from lexdb.runs import same_class
from lexdb.tag.keyed_text import KeyedText, key_text

_SCHEMA = pa.schema(
    {"class": pa.string()}
    | dict.fromkeys(("tokens", "tokens_a", "tokens_b"), pa.int64())
    | dict.fromkeys(("observed", "micro_kappa", "macro_kappa"), pa.float64())
)


def agreement(
    gold_a: Gold, gold_b: Gold, *, labels: Mapping[str, str] | None = None, notify: Notify = lambda note: None
) -> pa.Table:
    """One row per label and one "overall": tokens, those that each side marks, and the share agreed on.

    micro_kappa pools all tokens. macro_kappa is the mean over documents, but for those where both sides
    give every token the same one label, or none. `labels` renames labels of either side.
    """
    sides = _shared_documents(gold_documents(gold_a), gold_documents(gold_b), notify)
    names = renamed_labels(labels_in(sides[0] + sides[1]), labels)
    names = {label: same_class(name, sorted(names.values())) for label, name in names.items()}
    classes = sorted(set(names.values()))
    _check_labels([sorted({names[label] for label in labels_in(side)}) for side in sides], notify)
    text = key_text([document.text for document in sides[0]], False)
    bounds = np.searchsorted(text.document, np.arange(len(sides[0]) + 1)).tolist()
    columns = {label: classes.index(name) for label, name in names.items()}
    marks = np.stack([_marks(side, text, bounds, columns) for side in sides])
    # Overall, a token's category is the set of its labels.
    _, label_sets = np.unique(
        np.packbits(marks, axis=2).reshape(2 * len(text.form), -1), axis=0, return_inverse=True
    )
    rows = []
    for name, categories, is_marked in [
        *(
            (name, marks[..., index].astype(np.int64), marks[..., index])
            for index, name in enumerate(classes)
        ),
        (OVERALL, label_sets.reshape(2, -1), marks.any(axis=2)),
    ]:
        first, second = categories
        kappas = (kappa(first[start:end], second[start:end]) for start, end in pairwise(bounds))
        defined = [value for value in kappas if value is not None]
        macro = fmean(defined) if defined else None
        row = name, len(first), *is_marked.sum(axis=1), np.mean(first == second), kappa(first, second), macro
        rows.append(dict(zip(_SCHEMA.names, row, strict=True)))
    return pa.Table.from_pylist(rows, _SCHEMA)


def kappa(first: Ints, second: Ints) -> float | None:
    """From two sides' categories per token. None if chance alone would give full agreement."""
    size = int(max(first.max(initial=0), second.max(initial=0))) + 1
    chance = int(np.bincount(first, minlength=size) @ np.bincount(second, minlength=size))
    total = len(first) ** 2
    return (
        None if chance == total else (int((first == second).sum()) * len(first) - chance) / (total - chance)
    )


def _shared_documents(
    first: Sequence[Document], second: Sequence[Document], notify: Notify
) -> tuple[list[Document], list[Document]]:
    """Pair by id and text, and what is left by text alone, since some formats name a document by its file."""
    first, second = _flattened(first), _flattened(second)
    unpaired = defaultdict(list)
    for document in second:
        unpaired[document.text].append(document)
    texts_by_name = {document.name: document.text for document in second}
    sides: tuple[list[Document], list[Document]] = [], []
    for document in sorted(first, key=lambda each: texts_by_name.get(each.name) != each.text):
        if equals := unpaired[document.text]:
            names = [other.name for other in equals]
            sides[0].append(document)
            sides[1].append(equals.pop(names.index(document.name) if document.name in names else 0))
        elif texts_by_name.get(document.name, document.text) != document.text and not document.named_by_file:
            raise InputError(
                f"Document {document.name!r} has different text in the two files, so its spans cannot be "
                "compared. Annotate one text on both sides."
            )
    if not sides[0]:
        raise InputError("The two files have no document in common. Both must annotate the same texts.")
    if alone := len(first) + len(second) - 2 * len(sides[0]):
        notify(f"Documents that only one file has are left out: {alone:,}.")
    return sides


def _flattened(documents: Sequence[Document]) -> list[Document]:
    """With a space for each tab and line end, as PubTator has them. No offset moves."""
    return [replace(document, text=re.sub(r"\s", " ", document.text).rstrip()) for document in documents]


def _check_labels(used: list[list[str]], notify: Notify) -> None:
    first, second = used
    if not first and not second:
        raise InputError("The documents that both files have hold no annotations.")
    if first and second and set(first).isdisjoint(second):
        raise UsageError(
            f"The files share no label: one has {', '.join(first)}, and the other {', '.join(second)}. "
            f"Say which are the same, as in --label {first[0]}={second[0]}."
        )
    if alone := sorted(set(first) ^ set(second)):
        notify(f"Only one file uses {', '.join(alone)}. To rename a label, give --label OLD=NEW.")


def _marks(
    documents: list[Document], text: KeyedText, bounds: list[int], columns: Mapping[str, int]
) -> Flags:
    """Tokens by classes: whether a span of the class touches the token."""
    marks = np.zeros((len(text.form), max(columns.values()) + 1), np.bool_)
    for document, (low, high) in zip(documents, pairwise(bounds), strict=True):
        for start, end, label in document.spans:
            first = low + np.searchsorted(text.end[low:high], start, side="right")
            marks[first : low + np.searchsorted(text.start[low:high], end), columns[label]] = True
    return marks
