-- One row per document that has a place.
select document_id, name, text
from stored_documents
where document_id in (select document_id from places);
