-- One row per class and context of its core, the seeds and first learned terms: the share of its terms
-- that are core, over that share for all contexts.
create or replace temp table core_contexts as
with core as (
    select class_id, term_id
    from run_members
    join classes using (class)
    join vocabulary using (key)
    where run = $run and place <= $core_size
),

counted as (
    select class_id, pattern_id, size, count(*) as known
    from run_edges
    join core using (term_id)
    join run_patterns using (pattern_id)
    where run_edges.kind = 2
    group by all
)

select
    class_id, pattern_id,
    round(1024 * known / size * (select sum(size) from run_patterns where kind = 2) / sum(known) over (partition by class_id)) as lift
from counted;
