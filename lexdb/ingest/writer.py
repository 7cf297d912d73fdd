"""The one writer: each batch becomes one transaction."""

import json

import numpy as np
import pyarrow as pa

from lexdb.ingest.analysis import Analysis
from lexdb.ingest.batches import Batch, Version
from lexdb.ingest.row_groups import merge_only_if_fragmented
from lexdb.read.document import Document
from lexdb.store import Store


def write_batch(store: Store, batch: Batch, analyses: list[Analysis]) -> None:
    documents = list(batch.added)
    merge_only_if_fragmented(store)
    with store.transaction():
        for analysis in analyses:
            count = len(analysis.token_counts)
            _append(store, documents[:count], analysis)
            del documents[:count]
        if batch.removed:
            leaving = pa.table({"document_id": [version.document_id for version in batch.removed]})
            store.execute("ingest/remove_documents", leaving=leaving)
        if batch.receipts:
            names, digests, sources = zip(*batch.receipts, strict=True)
            receipts = pa.table({"name": names, "digest": digests, "source": sources})
            store.execute("ingest/append_receipts", receipts=receipts)
        if batch.added or batch.removed:
            store.rows("update lexdb set corpus_version = corpus_version + 1, is_derived = false")


def _append(store: Store, documents: list[tuple[Document, Version]], analysis: Analysis) -> None:
    table = pa.table(
        {
            "document": np.arange(len(documents)),
            "name": [version.name for _, version in documents],
            "text": [document.text for document, _ in documents],
            "source": [document.source for document, _ in documents],
            "metadata": [
                json.dumps(document.metadata, ensure_ascii=False, default=str) for document, _ in documents
            ],
            "digest": [version.digest for _, version in documents],
            "first_serial": np.cumsum(analysis.token_counts) - analysis.token_counts,
            "token_count": analysis.token_counts,
        }
    )
    store.execute(
        "ingest/append_batch",
        **store.query("ingest/next_ids").to_pylist()[0],
        is_parsed=len(analysis.parses) > 0,
        batch_documents=table,
        batch_forms=analysis.forms,
        batch_tokens=analysis.tokens,
        batch_parses=analysis.parses,
        batch_spellings=analysis.spellings,
        batch_phrases=analysis.phrases,
    )
