-- Adds what the touched patterns have gained to their terms' sums.
update term_sums
set total = total + gain
from (
    select slot(class_id, term_id) as slot, sum(gain)::bigint as gain
    from (select class_id, unnest(terms) as term_id, gain from touched where gain <> 0)
    group by all
) as gains
where term_sums.slot = gains.slot;
