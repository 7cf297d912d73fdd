-- One row per class and term that shares a pattern with it. A fit of 1 is that of the class's usual term.
create or replace temp table members as
select class, term_id, origin from run_members join vocabulary using (key) where run = $run and is_kept;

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
)

select class, term_id, sum(round(1048576 * share * affinity)::bigint) / 1048576 as fit
from affinities
join shares using (class, kind)
group by class, term_id;

-- The chance that a term belongs to a class, where a fit of `even` makes it a half.
create or replace temp macro belief(fit, even) as fit ^ 3 / (fit ^ 3 + even ^ 3);

-- One row per class: the even fit at which the expected number of acceptances is the number made.
-- It takes enough answers of both kinds to move it from a half, since a list of one kind says nothing of it.
create or replace temp table boundaries as
with judged as (
    select class, fit, decision = 'accepted' as is_accepted
    from stored_decisions
    join vocabulary using (key)
    join fits using (class, term_id)
),

trials as (
    select class, step / 100 as even, abs(sum(round(1024 * belief(fit, step / 100))) - 1024 * countif(is_accepted)) as error
    from judged, range(10, 200) as steps (step)
    group by class, step
    having least(countif(is_accepted), countif(not is_accepted)) >= 10
)

select class, coalesce(first(even order by error, even), 0.5) as even, count(even) > 0 as is_known
from (select class from run_classes where run = $run)
left join trials using (class)
group by class;
