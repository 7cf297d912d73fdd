-- One row per term: the JSON array that the report's table reads. Vouchers are entries.
-- Sharing a narrow pattern says more than sharing a wide one.
with vouching as (
    select entry, min({weakness: -weight, voucher: voucher}, 5).apply(lambda best: best.voucher) as vouchers
    from (
        select entry, voucher, sum(4294967296 // size) as weight
        from (select entry, size, unnest(vouchers) as voucher from chosen_patterns)
        group by entry, voucher
    )
    group by entry
)

select json_array(
    term, list_position($classes, class) - 1, rank, round(score, 3), iteration, origin, frequency,
    coalesce(vouchers, [])
)::varchar as line
from listed
left join vouching using (entry)
order by entry;
