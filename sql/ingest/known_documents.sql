-- One row per stored document that has one of the names, or the text of a file that may have moved.
select document_id, name, digest, source from stored_documents semi join names using (name)
union all
select document_id, name, digest, source from stored_documents semi join digests using (digest);
