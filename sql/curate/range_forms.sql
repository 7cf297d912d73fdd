-- One row per form of a range. Its marks err on the side of yes: 1 is a word of a term, 2 a term by itself,
-- 4 a symbol, 8 an opening bracket and 16 a short form. short_form is equal for the spellings of one.
with marked as (
    select form_id, word, is_folded, lower(word) as lowered, word <> lowered as has_capital, lower(key) as stem
    from forms
    where form_id between $first and $last
)

select
    form_id, word, is_folded,
    (
        if(by_key.stem is null and by_word.stem is null, 0, if(has_capital and strlen(word) <= 2, 5, 1))
        + if(by_key.is_whole or by_word.is_whole, 2, 0)
        + if(word = '(' or word = '[', 8, 0)
        + if(has_capital, 16, 0)
    )::utinyint as marks,
    if($abbreviations and has_capital, hash(rtrim(lowered, 's')) >> 2, 0)::bigint as short_form
from marked
left join stems as by_key on by_key.stem = marked.stem
left join stems as by_word on by_word.stem = if(is_folded, lowered, null);
