-- One row per stored iteration and class of a run.
with scored as (
    select class, iteration, list(score order by place) as scores
    from stored_lexicon
    where run = $run and place > 0
    group by all
)

select class, iteration, first_place, coalesce(scores, []), coherence, seed_evidence
from stored_iterations
left join scored using (class, iteration)
where run = $run
order by iteration;
