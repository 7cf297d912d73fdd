"""The ensemble's patterns and term traits, built from the stored corpus."""

from itertools import product

import numpy as np
import pyarrow as pa

from lexdb.bootstrap.pattern_sets import append
from lexdb.bootstrap.stored_text import stretches
from lexdb.store import Store

_SHAPES = ((1, 1), (2, 0), (2, 1), (3, 0))  # lemmas to the left and right
_PHRASES_AT_ONCE = 10_000_000  # DuckDB's lists cannot spill to disk


def find_evidence(store: Store) -> None:
    store.execute("ensemble/words")
    store.execute("ensemble/parts")
    is_eligible = store.connection.execute(
        "select is_eligible from term_words order by term_id"
    ).fetchnumpy()["is_eligible"]
    phrases = 0
    for number, stretch in enumerate(stretches(store)):
        rows = {
            "term_id": stretch.term,
            "is_eligible": is_eligible[stretch.term],
            "has_determiner": stretch.text.has_determiner(stretch.first),
            "next_term_id": pa.array(
                np.roll(stretch.term, -1), mask=np.roll(stretch.first, -1) != stretch.last + 2
            ),
            **stretch.text.neighbours(stretch.first, stretch.last),
        }
        append(store, "neighbours", pa.table(rows), is_first=number == 0)
        phrases += len(stretch.term)
    parts = 1 + phrases // _PHRASES_AT_ONCE
    for (left, right), part in product(_SHAPES, range(parts)):
        store.execute("ensemble/contexts", left=left, right=right, parts=parts, part=part)
    for script in ("compounds", "spellings", "abbreviations", "traits"):
        store.execute(f"ensemble/{script}")
