-- One row per class and iteration: the learned terms so far, their mean score in it, and the drift.
with added as (
    select class, iteration, count(*) as added, round(avg(score), 4) as score
    from listed
    where iteration > 0
    group by class, iteration
)

select
    class, iteration, (sum(added.added) over (partition by class order by iteration))::bigint as size, score,
    round(drift, 4) as drift
from added
left join (from iterations where run = $run) using (class, iteration)
order by class, iteration;
