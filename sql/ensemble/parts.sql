-- One row per term that has evidence of its own, with its words. A long phrase seen once is mostly an accident.
create or replace temp table term_words as
select term_id, key, string_split(key, ' ') as words, is_noun, phrase_frequency, len(words) <= 2 or frequency > 1 as is_eligible
from vocabulary;
