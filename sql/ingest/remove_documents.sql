-- Removes documents and all that was found in them.
delete from stored_tokens where document_id in (from leaving);
delete from stored_parses where document_id in (from leaving);
delete from stored_phrases where document_id in (from leaving);
delete from stored_mentions where document_id in (from leaving);
delete from stored_documents where document_id in (from leaving);
