-- The ensemble's contexts are lemmas, with all numbers alike. Determiners that mark a hypernym count as words.
create or replace temp table form_words as
select
    form_id,
    if(tag = 'CD', '0', lemma) as text,
    false as is_content,
    tag in ('DT', 'PRP$') and lemma not in ('such', 'these', 'those', 'another') as is_determiner
from forms;
