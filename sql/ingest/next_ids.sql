-- One row: the ids that the next batch starts from.
select
    (select last_document_id + 1 from numbering) as document_base,
    (select count(*) from forms) as form_base,
    (select count(*) from spellings) as spelling_base;
