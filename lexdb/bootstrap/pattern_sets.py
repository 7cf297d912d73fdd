"""Sets of patterns that are built from the stored tokens on first use, and kept until the next ingest."""

from collections.abc import Callable
from itertools import product

import pyarrow as pa

from lexdb.bootstrap.stored_text import document_ranges, stretches
from lexdb.extract.dependencies import syntactic_patterns
from lexdb.extract.neighbours import REACH
from lexdb.store import Store

_FILLERS = pa.schema({"text": pa.string(), "term_id": pa.int32()})


def pattern_set(store: Store, name: str, find: Callable[[], None]) -> int:
    """The id of the named set. If there is none yet, `find` fills the table `found_patterns` for it."""
    if (set_id := store.value("select set_id from pattern_sets where name = ?", name)) is None:
        set_id = store.value("select count(*) + 1 from pattern_sets")
        store.execute("patterns/start_set")
        find()
        with store.transaction():
            store.execute("patterns/store_set", set_id=set_id, name=name)
    return int(set_id)


def append(store: Store, table: str, rows: pa.Table, *, is_first: bool) -> None:
    """Gather rows in a temporary table, which can spill to disk."""
    store.connection.register("appended", rows)
    store.rows(
        f"create or replace temp table {table} as from appended"
        if is_first
        else f"insert into {table} from appended"
    )


def find_general_patterns(store: Store, *, least_uses: int, least_pair_uses: int) -> None:
    """Basilisk-G: up to three words on each side of a noun phrase, and two or more in all."""
    store.execute("patterns/general_words")
    for number, stretch in enumerate(stretches(store)):
        rows = pa.table({"term_id": stretch.term, **stretch.text.neighbours(stretch.first, stretch.last)})
        append(store, "neighbours", rows, is_first=number == 0)
    common_terms = store.value("select count(*) from vocabulary where frequency >= ?", least_uses)
    for left, right in product(range(REACH + 1), repeat=2):
        if left + right >= 2:
            store.execute(
                "patterns/general_contexts",
                left=left,
                right=right,
                least_uses=least_uses,
                least_pair_uses=least_pair_uses,
                common_terms=common_terms,
            )
    store.rows("drop table neighbours")


def find_syntactic_patterns(store: Store, *, head_nouns: bool, least_uses: int, least_pair_uses: int) -> None:
    """Basilisk-LS: AutoSlog's templates over the dependency parses."""
    for number, (first, last) in enumerate(document_ranges(store, tokens=500_000)):
        sentences = store.execute(
            "patterns/range_parses", first=first, last=last, head_nouns=head_nouns
        ).fetchall()
        fillers = [
            {"text": text, "term_id": terms[noun]}
            for lemmas, tags, heads, deprels, terms in sentences
            for noun, text in syntactic_patterns(lemmas, tags, heads, deprels)
            if terms[noun] is not None
        ]
        append(store, "slot_fillers", pa.Table.from_pylist(fillers, _FILLERS), is_first=number == 0)
    store.execute("patterns/syntactic", least_uses=least_uses, least_pair_uses=least_pair_uses)
