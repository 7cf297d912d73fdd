"""Keeps DuckDB from compressing the stored text over and over.

A checkpoint puts new rows in a row group of their own, and merges small groups by writing them again. All
groups of documents count as small, so an ingest would take quadratic time and leave the text in the file
twice. With no merging at all, each small write would keep a block to itself.
"""

from lexdb.store import Store

_MERGES_A_CHECKPOINT = 100  # DuckDB's default


def merge_only_if_fragmented(store: Store) -> None:
    """Decide it for the checkpoints to come."""
    [(is_fragmented,)] = store.execute("ingest/is_fragmented").fetchall()
    store.rows("set max_vacuum_tasks = ?", _MERGES_A_CHECKPOINT if is_fragmented else 0)
