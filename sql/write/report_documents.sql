-- One row per document of a few that are evenly spaced through the corpus, with the start of its text.
with numbered as (
    select document_id, row_number() over (order by document_id) - 1 as number, count(*) over () as total
    from stored_documents
)

select name, metadata ->> 'title' as title, left(text, $characters) as text, length(text) as characters
from stored_documents
semi join (from numbered where (number * $documents) % total < $documents) using (document_id)
order by document_id;
