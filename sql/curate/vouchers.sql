-- One row per class and term of it that vouches most for a term. A small pattern counts for more.
with weights as (
    select class, term_id, count(*) as patterns, sum(4294967296 // size) as weight
    from vouchings
    group by class, term_id
    qualify row_number() over (partition by class order by sum(4294967296 // size) desc, term_id) <= $limit
)

select class, term, patterns
from weights
join vocabulary using (term_id)
order by class, weight desc, term_id;
