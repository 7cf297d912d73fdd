-- One row per document with mentions, those with the most first.
with counts as (
    select document_id, term, count(*) as mentions from found group by all
),

ranked as materialized (
    select document_id, sum(mentions)::bigint as mentions
    from counts
    group by document_id
    order by mentions desc, document_id
    limit $limit
),

listed as (
    select document_id, list(term || ' (' || mentions || ')' order by mentions desc, term) as terms
    from counts
    semi join ranked using (document_id)
    group by document_id
)

select document_id, name, metadata ->> 'title' as title, mentions, terms
from ranked
join listed using (document_id)
join stored_documents using (document_id)
order by mentions desc, document_id;
