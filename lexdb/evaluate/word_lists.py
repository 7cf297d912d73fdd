"""Judging a lexicon's first terms against word lists."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import pyarrow as pa

from lexdb.errors import UsageError
from lexdb.evaluate.evaluation import OVERALL, Notify, checked_sizes
from lexdb.extract.keys import term_keys
from lexdb.read.terms import read_term_lists
from lexdb.runs import RunHandle, same_class
from lexdb.surrogates import check_names

TOPS = (25, 50, 75, 100, 300)
_PREFIXES = ("", "new_head_")
Lists = Mapping[str, Sequence[str]] | str | Path | Sequence[str | Path]


def list_accuracy(
    run: RunHandle, reference: Lists, *, at: Sequence[int] | None = None, notify: Notify = lambda note: None
) -> pa.Table:
    """One row per top N and class: of the first N terms after the seeds, how many there are and are right.

    A term is right if it or its last word, singular or plural, is listed. The new_head_ columns take the
    first N terms whose last word no seed or earlier term has. "overall" has the classes' mean accuracy.
    `reference` is words by class, or `[CLASS=]PATH` files.
    """
    tops = checked_sizes(at, least=1) or TOPS
    verdicts = {name: _judge(run, name, words) for name, words in _by_class(run, reference, notify).items()}
    if not any(terms for terms, _ in verdicts.values()):
        raise UsageError(f"Run {run.name!r} has only seeds to judge. Grow it first with lexdb bootstrap.")
    rows: list[dict[str, Any]] = []
    for top in tops:
        classes = [{"top": top, "class": name, **_tally(lists, top)} for name, lists in verdicts.items()]
        overall: dict[str, Any] = {"top": top, "class": OVERALL}
        for column in list(classes[0])[2:]:
            values: list[Any] = [row[column] for row in classes if row[column] is not None]
            overall[column] = (fmean if column.endswith("accuracy") else sum)(values) if values else None
        rows += *classes, overall
    return pa.Table.from_pylist(rows)


def _by_class(run: RunHandle, reference: Lists, notify: Notify) -> dict[str, Sequence[str]]:
    if not isinstance(reference, Mapping):
        reference = read_term_lists([reference] if isinstance(reference, str | Path) else reference)
    if any(isinstance(words, str | Path) for words in reference.values()):
        raise UsageError('Give each class a list of words, as in {"METAL": ["zinc"]}, or give "METAL=PATH".')
    classes = run.classes
    lists = {same_class(name, classes): words for name, words in reference.items()}
    judged = {name: lists[name] for name in classes if name in lists}
    if not judged and len(lists) == len(classes) == 1:
        notify(f"Judging {classes[0]} by the list {next(iter(lists))}.")
        return dict(zip(classes, lists.values(), strict=True))
    if not judged:
        raise UsageError(
            f"No list ({', '.join(lists)}) names a class ({', '.join(classes)}). "
            f"Say which is which, as in --reference-list {classes[0]}=PATH."
        )
    if spare := [name for name in classes if name not in judged]:
        notify(f"Classes with no list are not judged: {', '.join(spare)}.")
    if spare := [name for name in lists if name not in judged]:
        notify(f"Lists that name no class are not used: {', '.join(spare)}.")
    return judged


def _judge(run: RunHandle, class_name: str, words: Sequence[str]) -> tuple[list[bool], list[bool]]:
    """Whether each term after the seeds is right, and whether each term with a new head is."""
    check_names(words)
    listed = set(_folded_keys(words))
    lexicon = run.lexicon(class_name)
    terms, new_heads = [], []
    heads: set[str] = set()
    for key, origin in zip(
        _folded_keys(lexicon["term"].to_pylist()), lexicon["origin"].to_pylist(), strict=True
    ):
        head = key.rpartition(" ")[2]
        if origin != "seed":
            terms.append(key in listed or head in listed)
            if head not in heads:
                new_heads.append(terms[-1])
        heads.add(head)
    return terms, new_heads


def _folded_keys(terms: Sequence[str]) -> list[str]:
    return list(term_keys([term.lower() for term in terms]).to_pylist())


def _tally(lists: tuple[list[bool], list[bool]], top: int) -> dict[str, Any]:
    tally: dict[str, Any] = {}
    for prefix, verdicts in zip(_PREFIXES, lists, strict=True):
        first = verdicts[:top]
        tally[f"{prefix}terms"], tally[f"{prefix}right"] = len(first), sum(first)
        tally[f"{prefix}accuracy"] = fmean(first) if first else None
    return tally
