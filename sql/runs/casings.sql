-- One row per corpus term that a typed term may mean, whatever its case.
select key, term, frequency, is_noun
from vocabulary
where lower(key) in (select folded from typed);
