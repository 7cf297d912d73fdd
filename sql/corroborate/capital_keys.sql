-- One row per given key whose word the corpus has in all-capital sentences alone.
select key
from forms
semi join given using (key)
group by key
having bool_and(is_folded);
