-- One row per token of a range of documents, in the stored order.
select sentence, start_char, form_id
from stored_tokens
where document_id between $first and $last;
