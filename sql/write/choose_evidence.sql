-- One row per term and pattern among its best, with the terms that vouch for it there.
-- Only terms of earlier iterations vouch for a learned term. The kinds of pattern take turns.
create or replace temp table chosen_patterns as
with horizons as (
    select entry, if(iteration = 0, 2147483647, min(entry) over (partition by class, iteration)) as horizon
    from listed
),

strengths as (
    select class, pattern_id, kind, first_entries[1] as first_entry,
        row_number() over (order by score desc, pattern_id, class) as standing
    from class_patterns
    where known >= 2
),

best_of_kind as (
    select entry, horizon, min(standing, $per_term) as standings
    from entry_patterns
    join strengths using (class, pattern_id)
    join horizons using (entry)
    where first_entry < horizon
    group by entry, horizon, kind
),

best as (
    select *, row_number() over (partition by entry order by turn, standing) as place
    from (
        select entry, horizon, unnest(standings) as standing, generate_subscripts(standings, 1) as turn
        from best_of_kind
    )
    qualify place <= $per_term
)

select
    entry, place, standing, pattern_id, class_patterns.kind, known, size,
    first_entries.filter(lambda other: other < horizon and other <> entry) as vouchers
from best
join strengths using (standing)
join class_patterns using (class, pattern_id);
