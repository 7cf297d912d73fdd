-- One row per given key and class that a run shows it in or, failing that, that the user has judged it for.
with listed as (
    select class, key, term, 1 as source from run_members where run = $run and is_kept
    union all
    select class, key, term, 2 from stored_decisions
)

select key, class, coalesce(vocabulary.term, listed.term), coalesce(frequency, 0)
from listed
semi join given using (key)
left join vocabulary using (key)
qualify source = min(source) over (partition by key)
order by key, class;
