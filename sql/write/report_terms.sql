-- One row per term: the JSON array that the report's table reads. Vouchers are entries.
with vouching as (
    select entry, min({weakness: -patterns, place: place, voucher: voucher}, 5).apply(lambda best: best.voucher) as vouchers
    from (
        select entry, voucher, count(*) as patterns, min(place) as place
        from (select entry, place, unnest(vouchers) as voucher from chosen_patterns)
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
