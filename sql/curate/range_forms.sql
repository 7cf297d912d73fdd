-- One row per form of a range. is_sought errs on the side of yes, and so does short_form, which is
-- equal for the spellings of one abbreviation and 0 for a word without capitals.
with marked as (
    select
        form_id, word, is_folded, word <> lower(word) as has_capital,
        lower(key) in (select lower(stem) from stems)
            or (is_folded and lower(word) in (select lower(stem) from stems)) as is_sought
    from forms
    where form_id between $first and $last
)

select
    word, is_folded, is_sought,
    is_sought and has_capital and length(word) <= 2 as may_be_symbol,
    word in ('(', '[') as is_bracket,
    if($abbreviations and has_capital, hash(rtrim(lower(word), 's')) >> 2, 0)::bigint as short_form
from marked
order by form_id;
