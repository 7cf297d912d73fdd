-- One row per seed in the corpus. Its fit to a class is the share of its conjuncts that are other seeds
-- of the class, or are coordinated with one.
with ties as (
    select class, term_id, seeds from circles anti join seed_terms using (class, term_id)
    union all
    select class, term_id, 2 from seed_terms
),

totals as (
    select seed_id, sum(weight) as weight from seed_links group by seed_id
),

fits as (
    select seed_id, ties.class, ties.class = seed_links.class as is_own, sum(weight) as weight
    from seed_links
    join ties using (term_id)
    where seeds > (ties.class = seed_links.class)::integer
    group by all
),

shares as (
    select
        seed_id,
        max(fits.weight / totals.weight) filter (is_own) as fit,
        max(fits.weight / totals.weight) filter (not is_own) as rival_fit,
        first(class order by fits.weight desc, class) filter (not is_own) as rival
    from fits
    join totals using (seed_id)
    group by seed_id
),

strangers as (
    select seed_id, min_by(term, (-weight, term_id), 4) as strangers
    from seed_links
    join ties using (class, term_id)
    join vocabulary using (term_id)
    where seeds = 1
    group by seed_id
)

select
    class, seed_terms.key, is_noun, round(coalesce(totals.weight, 0) / 1048576)::integer as coordinations,
    coalesce(fit, 0) as fit, coalesce(rival_fit, 0) as rival_fit, rival, coalesce(strangers, []) as strangers
from seed_terms
join vocabulary using (term_id)
left join totals on totals.seed_id = term_id
left join shares on shares.seed_id = term_id
left join strangers on strangers.seed_id = term_id;
