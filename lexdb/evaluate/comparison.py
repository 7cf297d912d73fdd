"""Two runs side by side, with significance from approximate randomisation (Yeh 2000)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.annotate.tokens import Ints
from lexdb.errors import UsageError
from lexdb.evaluate.evaluation import Notify, Trial, sizes_for, table_by_size, term_counts, with_overall
from lexdb.evaluate.labels import Gold, gold_documents
from lexdb.evaluate.scores import MEASURES, measures
from lexdb.runs import RunHandle, find_run, same_class
from lexdb.store import Store
from lexdb.tag.lexicons import follows_abbreviations

SIGNIFICANT = 0.05
TRIALS = 10_000
_SWAPS_AT_ONCE = 2_000_000
_ROUNDING = 1e-12  # differences that are equal as fractions may not be as floats
_SIDES = ("a", "b")


def compare(
    store: Store,
    gold: Gold,
    run_a: str | RunHandle,
    run_b: str | RunHandle,
    *,
    labels: Mapping[str, str] | None = None,
    at: Sequence[int] | None = None,
    abbreviations: bool | None = None,
    notify: Notify = lambda note: None,
) -> pa.Table:
    """One row per size and shared class, and one "overall". The options are those of `evaluate`.

    F1 has the columns f1_a and f1_b, f1_p for their difference, and f1_a_marks and f1_b_marks: * if
    significantly higher than at the size before, † if significantly higher than the other run's. So have
    precision and recall.
    """
    runs = [find_run(store, run) if isinstance(run, str) else run for run in (run_a, run_b)]
    documents = gold_documents(gold)
    trials = [Trial(run, documents, labels=labels, abbreviations=abbreviations) for run in runs]
    spellings = _shared_classes(runs, trials, notify)
    following = [run.name for run in runs if follows_abbreviations(run, abbreviations)]
    if len(following) == 1:
        notify(f"Only run {following[0]} follows abbreviations. To tag alike, give --no-abbreviations.")
    rows = []
    before: dict[str, list[Ints]] = {}
    for size in sizes_for(at):
        counts, terms = [], []
        for trial, classes in zip(trials, spellings, strict=True):
            lexicon = trial.lexicon(size)
            found = trial.counts(lexicon)
            counts.append(with_overall({name: found[name] for name in classes}))
            terms.append(term_counts(lexicon, classes))
        for (name, first), (other_name, second) in zip(*counts, strict=True):
            row = {"size": size, "class": name, "terms_a": terms[0][name], "terms_b": terms[1][other_name]}
            rows.append(row | _contrast([first, second], before.get(name)))
            before[name] = [first, second]
    return table_by_size(rows)


def p_values(first: Ints, second: Ints, *, trials: int = TRIALS, seed: int = 0) -> NDArray[np.float64]:
    """For precision, recall and F1, from two systems' counts per document. The test is two-sided."""
    totals = first.sum(axis=0), second.sum(axis=0)
    observed = np.abs(measures(totals[0]) - measures(totals[1]))
    shifts = (second - first)[(first != second).any(axis=1)].astype(np.float64)
    generator = np.random.default_rng(seed)
    step = max(_SWAPS_AT_ONCE // max(len(shifts), 1), 1)
    as_far = np.zeros(len(MEASURES))
    for done in range(0, trials, step):
        moved = (generator.random((min(step, trials - done), len(shifts))) < 0.5) @ shifts
        apart = np.abs(measures(totals[0] + moved) - measures(totals[1] - moved))
        as_far += (apart >= observed - _ROUNDING).sum(axis=0)
    return (as_far + 1) / (trials + 1)


def _shared_classes(runs: list[RunHandle], trials: list[Trial], notify: Notify) -> list[list[str]]:
    """Each run's spelling of the classes that both have gold for."""
    first, second = (trial.classes for trial in trials)
    shared = [name for name in first if same_class(name, second) in second]
    if not shared:
        raise UsageError(
            f"The runs have no class with gold in common: {runs[0].name} has {', '.join(first)}, "
            f"and {runs[1].name} has {', '.join(second)}. Evaluate each by itself."
        )
    for note in dict.fromkeys(trials[0].notes + trials[1].notes):
        notify(note)
    spellings = [shared, [same_class(name, second) for name in shared]]
    for run, trial, classes in zip(runs, trials, spellings, strict=True):
        if own := [name for name in trial.classes if name not in classes]:
            notify(f"Classes that only {run.name} has are not compared: {', '.join(own)}.")
    return spellings


def _contrast(counts: list[Ints], before: list[Ints] | None) -> dict[str, Any]:
    scores = [measures(side.sum(axis=0)) for side in counts]
    between = p_values(counts[0], counts[1])
    has_risen = np.zeros((len(_SIDES), len(MEASURES)), np.bool_)
    for side, earlier in enumerate(before or ()):
        is_higher = scores[side] > measures(earlier.sum(axis=0))
        has_risen[side] = is_higher & (p_values(counts[side], earlier) < SIGNIFICANT)
    row: dict[str, Any] = {}
    for index, measure in enumerate(MEASURES):
        for side, letter in enumerate(_SIDES):
            leads = scores[side][index] > scores[1 - side][index] and between[index] < SIGNIFICANT
            row[f"{measure}_{letter}"] = float(scores[side][index])
            row[f"{measure}_{letter}_marks"] = ("*" if has_risen[side, index] else "") + (
                "†" if leads else ""
            )
        row[f"{measure}_p"] = float(between[index])
    return row
