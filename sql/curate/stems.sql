-- One row per word of the terms that are sought, in lower case.
create or replace temp table stems as
select lower(word) as stem, bool_or(is_whole) as is_whole from sought_words group by all;
