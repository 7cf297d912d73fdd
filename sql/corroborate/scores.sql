-- One row per term of a class, with Igo and Riloff's score: the greatest, mean or median of its PMI with each
-- of the class's anchors. Pairs without hits have no row, and count as $not_found.
with totals as (
    select class, key, is_anchor, hits::double as hits
    from asked
    join (from hits where near_key = '') using (key)
),

found as (
    select
        term.class, term.key,
        list_reverse_sort(list(ln((pair.hits - $discount) / (term.hits * anchor.hits)))) as pmis
    from hits as pair
    join totals as term on term.key = pair.key and not term.is_anchor
    join totals as anchor on anchor.key = pair.near_key and anchor.is_anchor and anchor.class = term.class
    where pair.hits > 0
    group by all
),

classes as (
    select class, count(*) as anchors from asked where is_anchor group by class
)

select
    class, own_key as key,
    coalesce(case $by
        when 'avg-seed' then (list_sum(pmis) + (anchors - len(pmis)) * $not_found) / anchors
        when 'median-seed' then
            (coalesce(pmis[(anchors + 1) // 2], $not_found) + coalesce(pmis[anchors // 2 + 1], $not_found)) / 2
        else pmis[1]
    end, $not_found) as score
from judged
join classes using (class)
left join found using (class, key);
