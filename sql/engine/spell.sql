-- One row per ranked term, with its text.
select class_id, term_id, class, key, term, score
from vocabulary
join ranked using (term_id)
join classes using (class_id)
order by standing;
