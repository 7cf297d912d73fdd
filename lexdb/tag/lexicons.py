"""What can be tagged with: a run, several runs, or term lists."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from lexdb.errors import UsageError
from lexdb.extract.keys import term_keys
from lexdb.runs import RunHandle, same_class
from lexdb.surrogates import check_names
from lexdb.tag.matcher import Matcher

# Lists are by class, as `read_term_lists` gives them, or a `[CLASS=]PATH` file.
Source = RunHandle | Sequence[RunHandle] | Mapping[str, Sequence[str]] | str | Path
_COLUMNS = ["class", "key", "term", "origin"]


def runs_of(source: Source) -> list[RunHandle]:
    if isinstance(source, RunHandle):
        return [source]
    return [] if isinstance(source, Mapping | str | Path) else list(source)


def lexicon_of(source: Source, *, size: int | None = None) -> pa.Table:
    """Class, key, term and origin, by rank within each class. The terms of a list count as seeds."""
    if isinstance(source, str | Path):
        from lexdb.read.terms import read_term_lists

        source = read_term_lists([source])
    if isinstance(source, Mapping):
        if size is not None:
            raise UsageError("--at needs a run: a term list does not say which of its terms were learned.")
        parts = [_listed(class_name, terms) for class_name, terms in source.items()]
    else:
        parts = [run.keyed_lexicon(size=size).select(_COLUMNS) for run in runs_of(source)]
    if not parts:
        raise UsageError("There is nothing to tag with. Give a run, or terms by class.")
    return _with_one_spelling(pa.concat_tables(parts))


def follows_abbreviations(source: Source, choice: bool | None) -> bool:
    """Unless chosen, Basilisk's runs tag as the paper does, by lookup alone. So do their re-rankings."""
    if choice is not None:
        return choice
    learners = [run.settings.get("learner", run.method) for run in runs_of(source)]
    return not learners or not all(learner.startswith("basilisk") for learner in learners)


def matcher_for(source: Source, *, size: int | None = None, abbreviations: bool | None = None) -> Matcher:
    return Matcher(lexicon_of(source, size=size), abbreviations=follows_abbreviations(source, abbreviations))


def _listed(class_name: str, terms: Sequence[str]) -> pa.Table:
    terms = [terms] if isinstance(terms, str) else list(terms)
    check_names([class_name, *terms])
    columns = [pa.repeat(class_name, len(terms)), term_keys(terms), pa.array(terms, pa.string())]
    return pa.table([*columns, pa.repeat("seed", len(terms))], _COLUMNS)


def _with_one_spelling(lexicon: pa.Table) -> pa.Table:
    """Class names ignore case, and two runs may spell one differently."""
    encoded = lexicon["class"].combine_chunks().dictionary_encode()
    names = encoded.dictionary.to_pylist()
    spellings = pa.array([same_class(name, sorted(names)) for name in names], pa.string())
    return lexicon.set_column(0, "class", spellings.take(encoded.indices))
