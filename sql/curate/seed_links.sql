-- One row per seed and term that it is coordinated with, and one per class and such term.
create or replace temp table seed_terms as
select class, key, term_id from planted join vocabulary using (key);

create or replace temp table conjuncts as
select coordination_id, len(terms) as size, unnest(terms) as term_id from coordination_sets;

create or replace temp table seed_links as
select class, seed.term_id as seed_id, other.term_id, sum(1048576 // (other.size - 1))::bigint as weight
from conjuncts as seed
join seed_terms using (term_id)
join conjuncts as other on other.coordination_id = seed.coordination_id and other.term_id <> seed.term_id
group by all;

create or replace temp table circles as
select class, term_id, count(*) as seeds, sum(weight) / 1048576 as weight, min(seed_id, 3) as first_seeds
from seed_links
group by all;
