-- One row per document of a range.
select document_id, token_count from stored_documents where document_id between $first and $last order by document_id;
