"""Seeds from the coordinations: groups to start from, more of a kind, and doubts about the given ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import sqrt
from statistics import median
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.bootstrap.seeds import TermLists, resolve_lists
from lexdb.bootstrap.start import terms_by_class
from lexdb.curate.lookup import checked_limit
from lexdb.errors import UsageError
from lexdb.resolve import Resolved, near_spellings
from lexdb.store import Store

_HUBS = 1500  # terms that groups are drawn from
_GROUP_SIZES = (4, 10)
_LEAST_TIE = 0.2  # of a group's founding tie, for a term to join it
_NEIGHBOURLY = 0.35  # of a term's ties: with more to one group's circle, it would only repeat that group
_ENOUGH_COORDINATIONS = 3  # to judge a seed by
_OUT_OF_PLACE, _AMBIGUOUS = 0.25, 0.55  # a seed's fit, over the median of its class's seeds
_TELLING_FIT = 0.4  # below it, the seeds are too few or too scattered to judge each other finely
_LEAST_FIT = 0.15  # and below this, at all
# A good seed of its own subkind has a low fit too. With fewer coordinations than this, a fit counts against
# a seed only if it falls short by so many standard errors.
_AMPLE_COORDINATIONS, _STANDARD_ERRORS = 15, 4
_SPELLCHECKED = 10

_GROUPS = pa.schema({"group": pa.int32(), "term": pa.string(), "frequency": pa.int64()})
_DOUBTS = pa.schema(dict.fromkeys(("class", "seed", "doubt", "reason"), pa.string()))
_TERMS = pa.schema(
    dict.fromkeys(("class", "term"), pa.string())
    | dict.fromkeys(("frequency", "seeds"), pa.int64())
    | {"beside": pa.list_(pa.string())}
)


@dataclass(frozen=True)
class Suggestions:
    """Without seeds, only `groups` has rows; with them, only the others."""

    groups: pa.Table  # group, term, frequency
    terms: pa.Table  # class, term, frequency, seeds (how many it is coordinated with), beside (some of them)
    doubts: pa.Table  # class, seed, doubt (absent, isolated, out of place or ambiguous), reason


def suggest(
    store: Store, seeds: TermLists | None = None, *, limit: int = 15, encoding: str | None = None
) -> Suggestions:
    """So many groups of terms that belong together or, given seeds, so many next seeds a class."""
    checked_limit(limit)
    store.require_finished_ingest()
    if not store.value("select count(*) from coordination_sets"):
        raise UsageError(
            'Suggestions rest on lists such as "zinc, tin and lead", and the corpus has none. '
            "Ingest more text."
        )
    if seeds is None:
        return Suggestions(_groups(store, limit), _TERMS.empty_table(), _DOUBTS.empty_table())
    planted = resolve_lists(store, seeds, encoding=encoding)
    if not any(planted.values()):
        raise UsageError("No seeds were given. Name a few terms, or leave the seeds out to see groups.")
    doubts = list(_doubts(store, planted))
    # A stray seed would cast doubt on the good ones near it, and bring in its own kind.
    if strays := [doubt for doubt in doubts if doubt[2] == "out of place"]:
        named = {doubt[:2] for doubt in strays}
        rest = {
            name: [seed for seed in own if (name, seed.term) not in named] for name, own in planted.items()
        }
        doubts = [*strays, *_doubts(store, rest)]
    terms = store.query("curate/next_seeds", limit=limit, given=terms_by_class(planted)).cast(_TERMS)
    rows = [dict(zip(_DOUBTS.names, doubt, strict=True)) for doubt in doubts]
    return Suggestions(_GROUPS.empty_table(), terms, pa.Table.from_pylist(rows, _DOUBTS))


def _groups(store: Store, limit: int) -> pa.Table:
    pairs = store.execute("curate/conjunct_pairs", terms=_HUBS).fetchnumpy()
    hubs = store.query("curate/hubs").to_pylist()
    shared = np.zeros((len(hubs), len(hubs)))
    shared[pairs["hub"], pairs["other"]] = shared[pairs["other"], pairs["hub"]] = pairs["weight"]
    rows = [
        {"group": number, **hubs[hub]}
        for number, group in zip(range(1, limit + 1), _gather(shared), strict=False)
        for hub in group
    ]
    return pa.Table.from_pylist(rows, _GROUPS)


def _gather(shared: NDArray[np.float64]) -> Iterator[list[int]]:
    """Grow a group around each free term in turn. `shared` weighs the coordinations of each pair of terms."""
    totals = np.maximum(shared.sum(axis=1), 1)
    # The root favours a term tied to many members over one tied closely to a single one.
    ties = np.sqrt(shared / np.sqrt(np.outer(totals, totals)))
    is_free = np.ones(len(shared), np.bool_)
    for founder in range(len(shared)):
        if not is_free[founder]:
            continue
        group = [founder]
        while len(group) < _GROUP_SIZES[1]:
            to_group = ties[group]
            closeness = to_group.mean(axis=0) * is_free * (2 * (to_group > 0).sum(axis=0) >= len(group))
            closeness[group] = 0
            if closeness.max() <= _LEAST_TIE * ties[founder].max():
                break
            group.append(int(closeness.argmax()))
        if len(group) >= _GROUP_SIZES[0]:
            circle = np.union1d(group, np.flatnonzero(shared[group].sum(axis=0) > _NEIGHBOURLY * totals))
            is_free[circle] = False
            is_free &= shared[circle].sum(axis=0) <= _NEIGHBOURLY * totals
            yield sorted(group)


def _doubts(store: Store, planted: Mapping[str, list[Resolved]]) -> Iterator[tuple[str, str, str, str]]:
    """Class, seed, doubt and reason. The seeds' links stay in temporary tables."""
    store.execute("curate/seed_links", planted=terms_by_class(planted))
    fits = {(row["class"], row["key"]): row for row in store.query("curate/seed_fits").to_pylist()}
    absent = [seed.typed for seeds in planted.values() for seed in seeds if not seed.frequency]
    near = near_spellings(store, absent[:_SPELLCHECKED])
    for name, seeds in planted.items():
        linked = [row["fit"] for row in fits.values() if row["class"] == name and row["coordinations"]]
        usual = median(linked) if len(linked) > 2 else 0.0
        for seed in seeds:
            if not seed.frequency:
                hint = f" Near spellings: {', '.join(near[seed.typed])}." if seed.typed in near else ""
                yield name, seed.typed, "absent", f"It is not in the corpus.{hint}"
            elif doubt := _doubt(fits[name, seed.key], usual):
                yield name, seed.term, *doubt


def _doubt(row: Mapping[str, Any], usual: float) -> tuple[str, str] | None:
    if not row["is_noun"]:
        return "ambiguous", "The corpus mostly uses it as something other than a noun."
    if not row["coordinations"]:
        return "isolated", "It is never coordinated with another term, so it teaches little."
    if row["coordinations"] < _ENOUGH_COORDINATIONS:
        return None
    fit, rival_fit = row["fit"], row["rival_fit"]
    if rival_fit >= max(_TELLING_FIT, _AMBIGUOUS * fit):
        shares = f"{rival_fit:.0%} of its conjuncts go with {row['rival']}, and {fit:.0%} with its own class."
        return "out of place" if fit < _AMBIGUOUS * rival_fit else "ambiguous", shares
    error = 0.5 / sqrt(row["coordinations"])  # the most that a share can have
    if row["coordinations"] < _AMPLE_COORDINATIONS and usual - fit <= _STANDARD_ERRORS * error:
        return None
    shares = (
        f"{fit:.0%} of its conjuncts go with the other seeds, against {usual:.0%} for most. "
        f"It goes with: {', '.join(row['strangers'])}."
    )
    if usual >= _LEAST_FIT and fit < _OUT_OF_PLACE * usual:
        return "out of place", shares
    return ("ambiguous", shares) if usual >= _TELLING_FIT and fit < _AMBIGUOUS * usual else None
