-- One row per word that contexts are made of. Odd ids are nouns and verbs; 0 is the sentence's edge.
create or replace temp table context_words as
select (2 * dense_rank() over (order by text) + is_content::integer)::integer as word_id, text, is_content
from (select distinct text, is_content from form_words);

-- One row per form, in order of id.
select word_id, is_determiner
from form_words
join context_words using (text, is_content)
order by form_id;
