-- One row per form of a range. Its marks err on the side of yes: 1 is a word of a term, 2 a term by itself,
-- 4 a symbol, 8 an opening bracket and 16 a short form. short_form is equal for the spellings of one.
with lowered as (
    select form_id, word, is_folded, lower(word) as lowered, lower(key) as stem
    from forms
    where form_id between $first and $last
),

-- In a sentence in capitals, "AIDS" has the key "aid" and may yet be the acronym.
marked as (
    select
        *, word <> lowered as has_capital,
        is_folded and stem <> lowered and length(word) <= $longest_acronym as is_acronym
    from lowered
)

select
    form_id, word, is_folded,
    (
        if(is_whole is null and not is_acronym, 0, if(has_capital and strlen(word) <= 2, 5, 1))
        + if(is_whole or is_acronym, 2, 0)
        + if(word = '(' or word = '[', 8, 0)
        + if(has_capital, 16, 0)
    )::utinyint as marks,
    if($abbreviations and has_capital, hash(if(suffix(lowered, 's'), rtrim(lowered, 's'), lowered)) >> 2, 0)::bigint
        as short_form
from marked
left join stems using (stem);
