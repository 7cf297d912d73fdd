-- One row per class and term that would make a good seed: it is coordinated with many of the seeds, often,
-- and seldom with anything else.
with totals as (
    select term_id, count(*) as coordinations from conjuncts semi join circles using (term_id) group by term_id
),

scored as (
    select
        class, term_id, term, frequency, seeds, first_seeds,
        round(weight / (coordinations + 2) * log2(1 + coordinations) * seeds, 9) as score
    from circles
    join totals using (term_id)
    join vocabulary using (term_id)
    anti join given using (class, key)
    anti join seed_terms using (term_id)
    anti join (from stored_decisions where decision = 'rejected') using (class, key)
    qualify row_number() over (partition by term_id order by score desc, class) = 1
),

best as materialized (
    from scored qualify row_number() over (partition by class order by score desc, term_id) <= $limit
),

company as (
    select best.term_id, list(vocabulary.term order by vocabulary.term_id) as beside
    from (select term_id, unnest(first_seeds) as seed_id from best) as best
    join vocabulary on vocabulary.term_id = seed_id
    group by all
)

select class, term, frequency, seeds, beside
from best
join company using (term_id)
order by class, score desc, term_id;
