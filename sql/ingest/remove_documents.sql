-- Removes the named documents and all that was found in them.
create or replace temp table removed as
select document_id from stored_documents semi join leaving using (name);

delete from stored_tokens where document_id in (from removed);
delete from stored_phrases where document_id in (from removed);
delete from stored_mentions where document_id in (from removed);
delete from stored_documents where document_id in (from removed);
