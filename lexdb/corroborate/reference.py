"""Hit counts from a lexdb database. They are counted afresh each time, so they are never stale."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from lexdb.corroborate.hits import caseless_words
from lexdb.errors import UsageError
from lexdb.extract.keys import word_keys
from lexdb.store import Store, is_duckdb

REACH = 10  # tokens: the slides' NEAR
_ENOUGH_HITS = 30  # for a term to be judged by its own neighbours
_STRETCH = 64  # tokens; it bears on speed alone
_SOUGHT_WORDS = pa.schema(dict.fromkeys(("term_id", "words", "step", "word_id"), pa.int32()))
_WORD_FORMS = pa.schema({"word_id": pa.int32(), "form_ids": pa.list_(pa.int32())})


class _Word(NamedTuple):
    key: str
    is_last: bool  # only a term's last word matches in either number


@contextmanager
def open_reference(store: Store, path: str | PathLike[str] | None) -> Iterator[Store]:
    """Another database, read-only and under this one's limits; or this one, if the path names it."""
    if path is None or ((file := Path(path).expanduser()).exists() and file.samefile(store.path)):
        yield store
        return
    if not file.is_file() or not is_duckdb(file):
        raise UsageError(
            f"There is no database at {path}. --reference takes a lexdb database: lexdb ingest NEW_DB PATH"
        )
    [(memory_limit, threads)] = store.rows(
        "select current_setting('memory_limit'), current_setting('threads')"
    )
    with Store(path, read_only=True, memory_limit=memory_limit, threads=threads) as reference:
        reference.require_finished_ingest()
        if not reference.value("select count(*) from stored_documents"):
            raise UsageError(f"The reference {path} holds no text. Add some: lexdb ingest {path} PATH")
        yield reference


@dataclass(frozen=True)
class Reference:
    """The corpus in the database at a path or, without one, the run's own."""

    path: str | PathLike[str] | None = None
    most_seeds = None

    def settings(self) -> dict[str, object]:
        return {"reference": None if self.path is None else str(Path(self.path).expanduser().resolve())}

    def stand_ins(self, store: Store, terms: pa.Table) -> pa.Table:
        """A rare "old rocket launcher" is judged as "rocket launcher" or, failing that, as "launcher"."""
        endings = [_endings(key) for key in terms["key"].to_pylist()]
        phrases = pa.array({phrase for choices in endings for phrase in choices[:-1]}, pa.string())
        asked = pa.table({"class": phrases, "key": phrases, "is_anchor": pa.repeat(False, len(phrases))})
        hits = self.count(store, asked).to_pylist() if len(phrases) else []
        common = {row["key"] for row in hits if row["hits"] >= _ENOUGH_HITS}
        keys = [next((phrase for phrase in choices if phrase in common), choices[-1]) for choices in endings]
        return terms.drop_columns("key").append_column("key", pa.array(keys, pa.string()))

    def count(self, store: Store, asked: pa.Table) -> pa.Table:
        keys = asked["key"].unique()
        sought_words, word_ids = _number_words(keys.to_pylist())
        caseless = caseless_words(store, keys.to_pylist())
        with open_reference(store, self.path) as corpus:
            word_forms = _matching_forms(corpus, word_ids, caseless)
            corpus.execute("corroborate/occurrences", sought_words=sought_words, word_forms=word_forms)
            return corpus.query(
                "corroborate/corpus_hits",
                asked=asked,
                sought=pa.table({"term_id": pa.array(range(len(keys)), pa.int32()), "key": keys}),
                reach=REACH,
                stretch=_STRETCH,
                longest=max(sought_words["words"].to_pylist(), default=0),
            )


def _endings(key: str) -> list[str]:
    words = key.split(" ")
    return [" ".join(words[first:]) for first in range(len(words))]


def _number_words(keys: list[str]) -> tuple[pa.Table, dict[_Word, int]]:
    """One row per word of each key, and the ids of the distinct words."""
    word_ids: dict[_Word, int] = {}
    rows = []
    for term_id, key in enumerate(keys):
        words = key.split(" ")
        for step, word in enumerate(words):
            word_id = word_ids.setdefault(_Word(word, step == len(words) - 1), len(word_ids))
            rows.append({"term_id": term_id, "words": len(words), "step": step, "word_id": word_id})
    return pa.Table.from_pylist(rows, _SOUGHT_WORDS), word_ids


def _matching_forms(corpus: Store, word_ids: dict[_Word, int], caseless: set[str]) -> pa.Table:
    """The corpus's forms of each word. On either side, a word among capitals may be an acronym."""
    readings = defaultdict(set)
    for word, word_id in word_ids.items():
        readings[word].add(word_id)
        if word.key in caseless:
            readings[word._replace(key=word.key.upper())].add(word_id)
    stems = {stem for key, _ in word_ids for stem in (key, word_keys(key)[1], word_keys(key.lower())[1])}
    rows = []
    likely = corpus.execute(
        "corroborate/likely_words", sought_stems=pa.table({"stem": pa.array(stems, pa.string())})
    )
    for written, is_folded, form_ids in likely.fetchall():
        matches: set[int] = set()
        for spelling in (written, written.lower()) if is_folded else (written,):
            inner, last = word_keys(spelling)
            matches |= readings[_Word(inner, False)] | readings[_Word(last, True)]
        rows += [{"word_id": word_id, "form_ids": form_ids} for word_id in matches]
    return pa.Table.from_pylist(rows, _WORD_FORMS)
