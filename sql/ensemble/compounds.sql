-- Adds one row per word that terms join in a longer name: "<np> therapy", "acute <np>", "<np> -induced".
insert into found_patterns
with cuts as (
    select words, unnest(range(1, len(words))) as cut from term_words where is_noun and len(words) > 1
),

joins as (
    select array_to_string(words[:cut], ' ') as key, '<np> ' || words[cut + 1] as text from cuts
    union all
    select array_to_string(words[cut + 1:], ' '), words[cut] || ' <np>' from cuts
),

pairs as (
    select term_id, text from joins join term_words using (key) where is_eligible
    union
    select term_id, '<np> ' || text
    from neighbours
    join (from context_words where regexp_matches(text, '^-\pL{3}')) on word_id = right1
    where is_eligible
)

select 'compound', text, list(term_id) from pairs group by text having count(*) > 1;
