-- One row per class and term that shares a pattern with it. A fit of 1 is that of the class's usual term.
create or replace temp table members as
select class, term_id, origin, place from run_members join vocabulary using (key) where run = $run and is_kept;

-- For each kind of pattern, the mean share of the class among the other terms of the term's patterns.
-- Two empty patterns are counted in, so that little evidence gives a low affinity.
create or replace temp table fits as
with edges as not materialized (
    select pattern_id, kind, unnest(terms) as term_id from own_patterns where size > 1
),

totals as (
    select term_id, kind, count(*) as patterns from edges group by all
),

counts as (
    select class, pattern_id, count(*) as known from edges join members using (term_id) group by all
),

sums as (
    select class, term_id, kind, sum(known * share) as with_itself, sum(share) as itself
    from (
        select class, kind, known, 4294967296 // (size - 1) as share, unnest(terms) as term_id
        from own_patterns
        join counts using (pattern_id)
    )
    group by all
),

affinities as materialized (
    select class, term_id, kind, origin, (with_itself - if(origin is null, 0, itself)) // (patterns + 2) as affinity
    from sums
    join totals using (term_id, kind)
    left join members using (class, term_id)
),

kinds as (
    select class, kind, avg(affinity) as usual, coalesce(($settings::json ->> kind)::decimal(18, 6), 1) as weight
    from affinities
    where origin is not null and affinity > 0
    group by class, kind
),

shares as (
    select class, kind, weight / sum(weight) over (partition by class) / usual as share from kinds
),

plain_fits as (
    select class, term_id, sum(round(1048576 * share * affinity)::bigint) / 1048576 as fit
    from affinities
    join shares using (class, kind)
    group by class, term_id
),

-- "The condition" and "a form of" keep a class's company without being of it. As in the ensemble, such use
-- counts against a term as far as it exceeds the seeds'.
traits as not materialized (
    select term_id, round(1024 * (determiner_share + of_share + hypernym_share))::integer as vagueness from term_traits
),

norms as (
    select class, avg(vagueness) as norm from members join traits using (term_id) where origin = 'seed' group by class
)

select
    class, term_id,
    fit * exp(-coalesce(($settings::json ->> 'specificity')::double, 0) * greatest(vagueness - norm, 0) / 1024) as fit
from plain_fits
left join traits using (term_id)
left join norms using (class);

-- One row per class of the run: the fits of the nouns accepted into it, and of those rejected.
select
    class,
    coalesce(list(fit order by term_id) filter (decision = 'accepted'), []),
    coalesce(list(fit order by term_id) filter (decision = 'rejected'), [])
from (select class from run_classes where run = $run)
left join (from stored_decisions join vocabulary using (key) join fits using (class, term_id) where is_noun) using (class)
group by class
order by class;
