-- Adds what the touched patterns have gained to their terms' sums.

-- One row per class and term of the touched patterns of one kind.
create or replace temp macro gains(wanted) as table
select class_id as gainer, term_id as term, sum(gain) as gain
from (select class_id, unnest(terms) as term_id, gain from touched where kind = wanted and gain <> 0)
group by all;

update term_sums set total1 = total1 + gain from gains(1) where class_id = gainer and term_id = term;
update term_sums set total2 = total2 + gain from gains(2) where class_id = gainer and term_id = term;
update term_sums set total3 = total3 + gain from gains(3) where class_id = gainer and term_id = term;
update term_sums set total4 = total4 + gain from gains(4) where class_id = gainer and term_id = term;
update term_sums set total5 = total5 + gain from gains(5) where class_id = gainer and term_id = term;
update term_sums set total6 = total6 + gain from gains(6) where class_id = gainer and term_id = term;
