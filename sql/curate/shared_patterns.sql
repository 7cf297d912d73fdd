-- The patterns of one term, and one row per class and pattern that it shares with terms of that class.
-- In the class that learned it, only the terms of earlier iterations vouch for it.
create or replace temp table term_patterns as
from own_patterns where list_contains(terms, $term_id);

create or replace temp table vouchings as
with horizons as (
    select class, iteration as horizon from stored_lexicon where run = $run and key = $key and place > 0
),

members as (
    select class, term_id
    from run_members
    join vocabulary using (key)
    left join horizons using (class)
    where run = $run and key <> $key and if(horizon is null, is_kept, iteration < horizon)
)

select class, pattern_id, size, term_id
from (select pattern_id, size, unnest(terms) as term_id from term_patterns)
join members using (term_id);

-- One row per class: the patterns shared, and their summed shares of the class among their other terms.
select class, count(distinct pattern_id), sum(4294967296 // (size - 1)) / 4294967296 from vouchings group by class;
