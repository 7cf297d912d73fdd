-- One row per candidate that occurs near the seeds far less than a typical seed does near the others.
-- The chance of meeting a seed grows with the hits of both, so exposure is their product.
with totals as (
    select key, hits::double as hits from hits where near_key = ''
),

seeds as (
    from totals semi join anchors using (key)
),

meetings as (
    select
        term.key, term.key in (select key from seeds) as is_seed,
        coalesce(sum(pair.hits), 0) as observed,
        term.hits * sum(seeds.hits) as exposure
    from totals as term
    join seeds on seeds.key <> term.key
    left join hits as pair on pair.key = term.key and pair.near_key = seeds.key
    group by term.key, term.hits
),

typical as (
    select median(observed / exposure) as rate from meetings where is_seed
)

select term
from judged
join meetings using (key)
cross join typical
where not is_seed and observed + $benefit < $least_share * rate * exposure;
