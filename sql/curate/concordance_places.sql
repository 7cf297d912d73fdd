-- One row per place to quote for a term. Documents take turns, in an order that is arbitrary but lasts.
with turns as (
    select class as key, *, row_number() over (partition by class, document_id order by start) as turn
    from occurrences
)

select key, document_id, start, "end"
from turns
qualify row_number() over (partition by key order by turn, md5_number_lower(key || document_id)) <= $lines
order by key, turn, document_id;
