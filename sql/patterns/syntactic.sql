-- Adds one row per Basilisk-LS pattern.
insert into found_patterns
with counted as (
    select text, term_id, count(*) as uses, sum(count(*)) over (partition by term_id) as term_uses
    from slot_fillers
    group by text, term_id
)

select 'syntactic', text, list_sort(list(term_id) filter (uses >= $least_pair_uses and term_uses >= $least_uses)) as terms
from counted
group by text
having sum(uses) >= $least_uses and terms is not null;

drop table slot_fillers;
