-- One row per term with mentions, the commonest first.
select term, count(*) as mentions, count(distinct document_id) as documents
from found
group by term
order by mentions desc, term
limit $limit;
