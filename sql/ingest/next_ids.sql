-- One row: the ids that the next batch starts from.
select
    (select coalesce(max(document_id), 0) + 1 from stored_documents) as document_base,
    (select count(*) from forms) as form_base,
    (select count(*) from spellings) as spelling_base;
