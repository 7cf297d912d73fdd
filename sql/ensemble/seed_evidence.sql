-- One row: the mean evidence that a class's seeds would have as candidates, each left out of the counts in
-- turn. One imagined average seed keeps a single striking one from speaking for the class.
with totals as (
    select
        term_id, kind, share(count(*)) as share,
        sum(pattern_weight(known - 1, rejected, size)) as total
    from seed_edges
    join pattern_counts using (class_id, pattern_id)
    where class_id = $class_id
    group by all
)

select round(
    coalesce(sum(round(1024 * $weights[kind] * evidence(total, $means[kind], share))), 0) / 1024 / (count(distinct term_id) + 1), 4
)
from totals;
