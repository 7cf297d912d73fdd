-- Basilisk-G's contexts are words in lower case, and must hold a noun or a verb.
create or replace temp table form_words as
select form_id, lower(word) as text, tag[:2] in ('NN', 'VB') as is_content, tag in ('DT', 'PRP$') as is_determiner
from forms;
