"""Rebuilding what depends on the whole corpus: terms, their spellings and the coordination sets."""

from lexdb.store import Store


def derive(store: Store) -> None:
    """Bring the derived tables up to date with the documents, if they are not."""
    if store.value("select is_derived from lexdb"):
        return
    with store.transaction():
        store.execute("runs/spell_best_patterns")
        store.execute("derive/vocabulary")
        store.execute("derive/coordination_sets")
        store.execute("derive/finish")
