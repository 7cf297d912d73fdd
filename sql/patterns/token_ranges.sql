-- One row per range of documents with about so many tokens.
select min(document_id), max(document_id)
from (select document_id, sum(token_count) over (order by document_id) // $tokens as part from stored_documents)
group by part
order by part;
