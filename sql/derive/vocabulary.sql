-- One row per key of a noun phrase, noun or adjective, shown in its most usual spelling.

-- A singular or lower-case spelling stands for the term unless it is much the rarer.
create or replace temp macro usualness(text, key, uses) as
    (uses * if(ends_with(lower(text), lower(key[-3:])), 16, 1) * if(text = lower(text), 4, 1)) * 65536
    + (hash(text) % 65536)::bigint;

create or replace temp table spelling_uses as
select spelling_id, count(*) as uses from stored_phrases group by spelling_id;

truncate vocabulary;

insert into vocabulary
with word_spellings as (
    select
        key,
        if(is_folded, lower(word), word) as text,
        sum(uses)::bigint as uses,
        sum(if(tag like 'NN%' or tag = 'FW', uses, 0))::bigint as noun_uses,
        sum(if(tag like 'JJ%', uses, 0))::bigint as adjective_uses
    from forms
    join (select form_id, count(*) as uses from stored_tokens group by form_id) using (form_id)
    group by all
),

words as materialized (
    select
        key,
        arg_max(text, usualness(text, key, uses)) as term,
        sum(uses)::bigint as frequency,
        2 * sum(noun_uses) >= sum(uses) as is_noun,
        2 * sum(noun_uses + adjective_uses) >= sum(uses) and regexp_matches(key, '^[^-].*\pL|^\pL') as is_name
    from word_spellings
    group by key
),

phrases as (
    select key, arg_max(text, usualness(text, key, uses)) as term, sum(uses)::bigint as frequency
    from (select key, text, sum(uses)::bigint as uses from spellings join spelling_uses using (spelling_id) group by all)
    group by key
),

entries as (
    select
        key,
        coalesce(phrases.term, words.term) as term,
        coalesce(phrases.frequency, words.frequency) as frequency,
        coalesce(phrases.frequency, 0) as phrase_frequency,
        coalesce(words.frequency, 0) as word_frequency
    from phrases
    full join words using (key)
    where phrases.term is not null or is_name
)

select
    row_number() over (order by entries.frequency desc, entries.term, entries.key) - 1,
    entries.*,
    coalesce(heads.is_noun, true)
from entries
left join words as heads on heads.key = split_part(entries.key, ' ', -1);

truncate spelling_terms;

insert into spelling_terms
select spelling_id, term_id, is_noun
from spellings
semi join spelling_uses using (spelling_id)
join vocabulary using (key)
order by spelling_id;

drop table spelling_uses;
