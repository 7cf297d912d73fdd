-- One row per form of a range. is_sought (a word of a term) and is_whole (a term by itself) err on the side
-- of yes, and so does short_form, which is equal for the spellings of one abbreviation and 0 without capitals.
with marked as (
    select form_id, word, is_folded, lower(word) as lowered, lower(key) as stem
    from forms
    where form_id between $first and $last
)

select
    form_id, word, is_folded,
    by_key.stem is not null or by_word.stem is not null as is_sought,
    coalesce(by_key.is_whole or by_word.is_whole, false) as is_whole,
    is_sought and word <> lowered and strlen(word) <= 2 as may_be_symbol,
    word = '(' or word = '[' as is_bracket,
    if($abbreviations and word <> lowered, hash(rtrim(lowered, 's')) >> 2, 0)::bigint as short_form
from marked
left join stems as by_key on by_key.stem = marked.stem
left join stems as by_word on by_word.stem = if(is_folded, lowered, null);
