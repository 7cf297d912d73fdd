-- One row per sentence with mentions, in the corpus's order.
with listed as materialized (
    select document_id, sentence, list(term order by start) as terms, min(start) as first_mention
    from found
    group by all
),

extents as (
    select
        document_id, sentence,
        min(start_char) as start, max(start_char) as last_start, arg_max(form_id, serial) as form_id
    from stored_tokens
    semi join listed using (document_id, sentence)
    group by all
)

select document_id, sentence, start, (last_start + length(word))::integer as "end", first_mention, terms
from extents
join forms using (form_id)
join listed using (document_id, sentence)
order by document_id, sentence;
