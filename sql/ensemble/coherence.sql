-- One row per class: how many times likelier than chance its new terms are to share contexts with its core.
with lifts as (
    select class_id, term_id, sum(lift) / 1024 as lift
    from run_edges
    join arriving using (term_id)
    join core_contexts using (class_id, pattern_id)
    group by all
)

-- share2 is 1/(contexts + 2): the two imagined contexts are average, as in `affinity`.
select class_id, round(sum(round(1024 * (coalesce(lift, 0) + 2) * share2)) / 1024 / count(*), 4)
from arriving
join term_sums using (class_id, term_id)
left join lifts using (class_id, term_id)
group by class_id;
