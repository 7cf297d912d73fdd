-- Adds one row per long form and the short form in brackets after it, whose letters it has in order.
insert into found_patterns
select 'abbreviation', long.term || ' (' || short.term || ')', list_sort([long.term_id, short.term_id])
from (
    select distinct term_id, next_term_id
    from neighbours
    where right1 = (select min(word_id) from context_words where text = '(')
        and right3 = (select min(word_id) from context_words where text = ')')
) as pairs
join vocabulary as long using (term_id)
join vocabulary as short on short.term_id = next_term_id
where long.term_id <> short.term_id and length(short.key) between 2 and 12 and regexp_matches(short.key, '\pL')
    and lower(long.key) like '%' || regexp_replace(regexp_replace(lower(short.key), '\PL', '', 'g'), '(.)', '\1%', 'g');
