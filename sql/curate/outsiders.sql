-- One row: how many terms in no class are likely to belong in this one, and how many such the user
-- has accepted. A term seen once is left out, since its fit is mostly chance.
select count(*), (select count(*) from members where class = $class_name and place is null)
from (from fits qualify row_number() over (partition by term_id order by fit desc, class) = 1)
join vocabulary using (term_id)
anti join members using (term_id)
anti join stored_decisions using (class, key)
where class = $class_name and fit > $even_fit and is_noun and frequency > 1;
