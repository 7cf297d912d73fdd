"""Where the corpus breaks its lines. Only the text knows: between two stored tokens, a break is a space."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexdb.annotate.tokens import Ints
from lexdb.store import Store

_OPENING_DOCUMENTS = 20


@dataclass(frozen=True)
class Layout:
    cells: Ints  # the places where a line or a tab-separated cell starts, in order
    # The first documents' names and texts, by id. DuckDB would unpack up to 2,048 again to quote from one.
    opening: dict[int, tuple[str, str]]

    @classmethod
    def of(cls, store: Store) -> Self:
        documents = store.query("curate/cell_lengths", last_kept=_OPENING_DOCUMENTS)
        lengths = documents["lengths"].combine_chunks()
        widths, owner = lengths.flatten().to_numpy() + 1, lengths.value_parent_indices().to_numpy()
        starts = np.cumsum(widths, dtype=np.int64) - widths
        offsets = starts - starts[lengths.offsets.to_numpy()[owner]]
        opening = documents.select(["document_id", "name", "text"]).drop_null().to_pylist()
        return cls(
            np.sort(places(documents["document_id"].to_numpy()[owner], offsets), kind="stable"),
            {row["document_id"]: (row["name"], row["text"]) for row in opening},
        )


def places(document: Ints, offset: Ints) -> Ints:
    """One sortable number for each pair."""
    return (document.astype(np.int64) << 32) + offset
