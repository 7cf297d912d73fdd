-- Adds what the touched patterns have gained to their terms' sums.
merge into term_sums
using (
    select class_id, term_id, sum(gain)::bigint as gain
    from (select class_id, unnest(terms) as term_id, gain from touched where gain <> 0)
    group by all
) as gains using (class_id, term_id)
when matched then update set total = total + gain
when not matched then insert values (class_id, term_id, gain);
