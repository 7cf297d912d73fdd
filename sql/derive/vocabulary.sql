-- One row per key of a noun phrase, noun or adjective, shown in its most usual spelling.
-- Every aggregate here has a state of fixed size, since DuckDB cannot spill one that holds text.

create or replace temp table spelling_uses as
select spelling_id, count(*) as uses from stored_phrases group by spelling_id;

-- One row per key and spelling.
create or replace temp table variants as
with uses as (
    select key, text, uses as phrase_uses, 0 as word_uses, 0 as noun_uses, 0 as adjective_uses
    from spellings
    join spelling_uses using (spelling_id)
    union all
    select
        key, if(is_folded, lower(word), word), 0, uses,
        if(tag like 'NN%' or tag = 'FW', uses, 0), if(tag like 'JJ%', uses, 0)
    from forms
    join (select form_id, count(*) as uses from stored_tokens group by form_id) using (form_id)
)

select key, text, sum(columns('_uses$'))::bigint
from uses
group by key, text;

-- A phrase's spelling beats a word's. A singular or lower-case one wins unless it is much the rarer.
create or replace temp macro usualness(text, key, phrase_uses, word_uses) as
    (if(phrase_uses > 0, phrase_uses::hugeint << 40, word_uses)
        * if(ends_with(lower(text), lower(key[-3:])), 16, 1) * if(text = lower(text), 4, 1) << 40)
    + (hash(text) >> 24);

-- One row per key.
create or replace temp table entries as
with totals as (
    select
        arg_max(rowid, usualness(text, key, phrase_uses, word_uses)) as variant,
        max(if(text = key, word_uses, 0)) as plain_uses,
        sum(columns('_uses$'))::bigint
    from variants
    group by key
)

-- One "Hydrogen" that opens a sentence does not outweigh many a "hydrogen peroxide". "His" is no such case.
select
    key, if(lower(text) = key and length(key) > 3 and plain_uses > variants.word_uses, key, text) as term,
    totals.* exclude (variant, plain_uses)
from totals
join variants on variants.rowid = variant;

truncate vocabulary;

insert into vocabulary
with doubtful_words as materialized (
    select key as head, word_uses from entries where 2 * noun_uses < word_uses
),

-- A word that the grammar made a phrase's head is a noun there, whatever its tag.
other_words as (
    select head
    from doubtful_words
    left join (select split_part(key, ' ', -1) as head, phrase_uses from entries) using (head)
    group by head, word_uses
    having 2 * coalesce(sum(phrase_uses), 0) < word_uses
)

select
    row_number() over (order by if(phrase_uses > 0, phrase_uses, word_uses) desc, term, key) - 1,
    key, term, if(phrase_uses > 0, phrase_uses, word_uses), phrase_uses, word_uses,
    split_part(key, ' ', -1) not in (from other_words) or ends_with(term, ' A') or ends_with(term, ' I')
from entries
where phrase_uses > 0
    or 2 * (noun_uses + adjective_uses) >= word_uses and regexp_matches(key, '^(?:[^-].*)?\pL(?:.*[^-.])?$');

truncate spelling_terms;

insert into spelling_terms
select spelling_id, term_id, is_noun
from spellings
semi join spelling_uses using (spelling_id)
join vocabulary using (key)
order by spelling_id;

drop table spelling_uses;
drop table variants;
drop table entries;
