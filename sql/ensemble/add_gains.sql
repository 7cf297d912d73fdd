-- Adds what the touched patterns have gained to their terms' sums in one class.

-- One row per term of the touched patterns of one class and kind.
create or replace temp macro gains(gainer, wanted) as table
select term, sum(gain) as gain
from (select unnest(terms) as term, gain from touched where class_id = gainer and kind = wanted and gain <> 0)
group by term;

update term_sums set total1 = total1 + gain from gains($class_id, 1) where class_id = $class_id and term_id = term;
update term_sums set total2 = total2 + gain from gains($class_id, 2) where class_id = $class_id and term_id = term;
update term_sums set total3 = total3 + gain from gains($class_id, 3) where class_id = $class_id and term_id = term;
update term_sums set total4 = total4 + gain from gains($class_id, 4) where class_id = $class_id and term_id = term;
update term_sums set total5 = total5 + gain from gains($class_id, 5) where class_id = $class_id and term_id = term;
update term_sums set total6 = total6 + gain from gains($class_id, 6) where class_id = $class_id and term_id = term;
