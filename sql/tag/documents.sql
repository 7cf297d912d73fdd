-- One row per document of a range.
select document_id, name, text
from stored_documents
where document_id between $first and $last
order by document_id;
