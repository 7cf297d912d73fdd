-- One row per token of a range of documents, in stored order.
select document_id, sentence, serial, form_id
from stored_tokens
where document_id between $first and $last;
