-- One row per place to quote for a term. Those where it is a whole noun phrase come first, or "disease" would
-- be judged by "kidney disease". Documents take turns, in an order that is arbitrary but lasts.
with whole as (
    select document_id, start_char as start, start_char + characters as "end", true as is_whole
    from stored_phrases
    semi join occurrences on occurrences.document_id = stored_phrases.document_id and start = start_char
),

turns as (
    select
        class as key, document_id, start, "end", is_whole,
        row_number() over (partition by class, document_id, is_whole order by start) as turn
    from occurrences
    left join whole using (document_id, start, "end")
)

select key, document_id, start, "end"
from turns
qualify row_number() over (
    partition by key order by is_whole nulls last, turn, md5_number_lower(key || document_id)
) <= $lines
order by key, is_whole nulls last, turn, document_id;
