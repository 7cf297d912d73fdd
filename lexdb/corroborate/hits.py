"""What is asked of a source of hit counts, and what it answers."""

from typing import Protocol

import pyarrow as pa

from lexdb.extract.keys import word_keys
from lexdb.store import Store

NOT_FOUND = -99999.0  # Igo and Riloff's PMI for a pair without hits


class HitSource(Protocol):
    @property
    def most_seeds(self) -> int | None:
        """How many seeds a class it can afford to be asked about, if not all."""

    def settings(self) -> dict[str, object]:
        """What a run records of it."""

    def stand_ins(self, store: Store, terms: pa.Table) -> pa.Table:
        """The terms, with the key of each that is too rare to judge cut to a commoner ending."""

    def count(self, store: Store, asked: pa.Table) -> pa.Table:
        """Hits of each key alone (near_key is ''), and of each term near each anchor of its class.

        The columns are key, near_key and hits. Counts of zero may be left out.
        """


def question(store: Store, terms: pa.Table, anchors: pa.Table) -> pa.Table:
    """Terms, and the seeds or hypernyms to score them against. One row per class, key and is_anchor."""
    return store.query("corroborate/question", judged=terms, anchors=anchors)


def caseless_words(store: Store, keys: list[str]) -> set[str]:
    """The words of these keys that the corpus has only in all-capital sentences, where case says nothing."""
    last_keys = {word: word_keys(word)[1] for key in keys for word in key.split(" ")}
    given = pa.table({"key": pa.array(last_keys.values(), pa.string())})
    capital = set(store.query("corroborate/capital_keys", given=given)["key"].to_pylist())
    return {word for word, key in last_keys.items() if key in capital}
