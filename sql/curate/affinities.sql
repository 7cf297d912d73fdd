-- One row per class, term and kind of pattern that they share: the mean share of the class among the other
-- terms of its patterns. Two empty patterns are counted in, so that little evidence gives a low affinity.
create or replace temp table members as
select class, term_id, origin from run_members join vocabulary using (key) where run = $run and is_kept;

create or replace temp table affinities as
with edges as not materialized (
    select pattern_id, kind, size, unnest(terms) as term_id from own_patterns where size > 1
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
)

select
    class, term_id, kind,
    (with_itself - if(origin is null, 0, itself)) / 4294967296 / (patterns + 2) as affinity
from sums
join totals using (term_id, kind)
left join members using (class, term_id);
