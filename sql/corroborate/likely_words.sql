-- One row per written word of the corpus that may match a sought one, with its forms.
select word, is_folded, list(form_id) as form_ids
from forms
where lower(key) in (select lower(stem) from sought_stems)
group by word, is_folded;
