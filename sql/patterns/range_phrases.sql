-- One row per noun phrase of a range of documents, in stored order.
select document_id, serial, words, spelling_id
from stored_phrases
where document_id between $first and $last;
