-- The terms with the most coordinations, and one row per pair of them that shares some.
-- A long list says less about any two of its members, and a lone letter is a label.
create or replace temp table hubs as
select term_id, (row_number() over (order by count(*) desc, term_id) - 1)::integer as hub, count(*) as coordinations
from (select unnest(terms) as term_id from coordination_sets)
semi join (from vocabulary where length(key) > 1) using (term_id)
group by term_id
qualify hub < $terms;

with members as materialized (
    select coordination_id, size, hub
    from (select coordination_id, len(terms) as size, unnest(terms) as term_id from coordination_sets)
    join hubs using (term_id)
)

select one.hub, other.hub as other, sum(1048576 // (one.size - 1))::bigint as weight
from members as one
join members as other on one.coordination_id = other.coordination_id and one.hub < other.hub
group by all;
