-- One row per term that a class takes from its pool: the best by AvgLog, less its best for another class.
with candidates as materialized (
    select distinct class_id, term_id
    from (select class_id, unnest(terms) as term_id from run_patterns join pool using (pattern_id))
    anti join closed_terms using (class_id, term_id)
),

fits as materialized (
    select class_id, term_id, avglog(total, patterns) as avglog
    from term_sums
    semi join candidates using (term_id)
),

margins as (
    select
        class_id, term_id,
        round(avglog - coalesce(max(avglog) over other_classes, 0), 7) + 0.0 as score
    from fits
    window other_classes as (
        partition by term_id rows between unbounded preceding and unbounded following exclude current row
    )
),

-- A term in several pools goes to the class that scores it highest.
claims as (
    select class_id, term_id, score
    from margins
    semi join candidates using (class_id, term_id)
    qualify row_number() over (partition by term_id order by score desc, class_id) = 1
)

select class_id, term_id, score
from claims
qualify row_number() over (partition by class_id order by score desc, term_id) <= $quotas[class_id + 1]
order by class_id, score desc, term_id;
