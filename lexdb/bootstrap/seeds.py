"""Checking a run's seeds against the corpus."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lexdb.errors import UsageError
from lexdb.read.terms import read_term_lists
from lexdb.resolve import Resolved, near_spellings, resolve_terms
from lexdb.runs import same_class
from lexdb.store import Store
from lexdb.surrogates import check_names

Location = str | os.PathLike[str]
TermLists = Mapping[str, Iterable[str]] | Location | Sequence[Location]
_SPELLCHECKED = 10  # absent seeds; a dictionary used as seeds may have thousands


@dataclass(frozen=True)
class SeedNote:
    """A seed that is not in the corpus as typed, and stays in the lexicon; or one that is rejected."""

    class_name: str
    typed: str
    taken_as: str | None = None  # another casing; None if the corpus lacks the seed
    near: list[str] = field(default_factory=list)
    is_rejected: bool = False


def resolve_lists(
    store: Store, lists: TermLists, *, encoding: str | None = None, are_negative: bool = False
) -> dict[str, list[Resolved]]:
    """Terms by class, from a mapping or from `[CLASS=]PATH` files, each key once a class."""
    if not isinstance(lists, Mapping):
        lists = read_term_lists(_specs(lists), encoding=encoding, are_negative=are_negative)
    known = [
        name
        for (name,) in store.rows("select class from run_classes union select class from stored_decisions")
    ]
    typed: dict[str, list[str]] = {}
    for name, given in lists.items():
        terms = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else None
        if terms is None or not all(isinstance(text, str) for text in (name, *terms)) or not name.strip():
            raise UsageError(
                'Give each class a name and a list of terms, all strings: {"METAL": ["zinc", "tin"]}.'
            )
        check_names([name])
        typed.setdefault(same_class(name.strip(), [*known, *typed]), []).extend(filter(str.strip, terms))
    return {
        name: list({term.key: term for term in resolve_terms(store, typed[name])}.values())
        for name in sorted(typed)
    }


def check_seeds(
    store: Store, seeds: Mapping[str, list[Resolved]], *, inherited: Iterable[str]
) -> list[SeedNote]:
    """Notes for the user; an error if a class has nothing to start from or two classes share a seed."""
    owners: dict[str, str] = {}
    for name, terms in seeds.items():
        for term in terms:
            if owners.setdefault(term.key, name) != name:
                raise UsageError(
                    f"{term.typed!r} is a seed of both {owners[term.key]} and {name}. Keep it in one class."
                )
    hopeless = [
        name for name in seeds.keys() - set(inherited) if not any(term.frequency for term in seeds[name])
    ]
    checked = seeds[min(hopeless)] if hopeless else [term for terms in seeds.values() for term in terms]
    near = near_spellings(store, [term.typed for term in checked if not term.frequency][:_SPELLCHECKED])
    if hopeless:
        hints = "".join(f" Near {typed!r}: {', '.join(terms)}." for typed, terms in sorted(near.items()))
        # Showing them gives away a file that was not read as meant, such as one with all terms on a line.
        shown = ", ".join(repr(term.typed[:60]) for term in checked[:3]) or "none was given"
        raise UsageError(
            f"No seed of {min(hopeless)} is in the corpus ({shown}{', ...' if checked[3:] else ''}). "
            f"Choose terms that it uses, one a line.{hints}"
        )
    return [
        SeedNote(name, term.typed, term.term if term.is_recased else None, near.get(term.typed, []))
        for name, terms in seeds.items()
        for term in terms
        if term.is_recased or not term.frequency
    ]


def rejected_seeds(store: Store, seeds: Mapping[str, list[Resolved]]) -> list[SeedNote]:
    """A decision overrules a seed, even one made long ago for another run."""
    rejected = set(store.rows("select class, key from stored_decisions where decision = 'rejected'"))
    return [
        SeedNote(name, term.typed, is_rejected=True)
        for name, terms in seeds.items()
        for term in terms
        if (name, term.key) in rejected
    ]


def seed_files(lists: TermLists | None) -> list[str]:
    """The files that term lists are read from."""
    if lists is None or isinstance(lists, Mapping):
        return []
    paths = [Path(path) for spec in _specs(lists) for path in (spec, str(spec).partition("=")[2]) if path]
    files = [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
    return [str(file.resolve()) for file in files if file.is_file()]


def _specs(lists: Location | Sequence[Location]) -> list[str | Path]:
    locations = [lists] if isinstance(lists, str | os.PathLike) else lists
    return [spec if isinstance(spec, str) else Path(spec) for spec in locations]
