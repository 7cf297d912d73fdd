-- One row per occurrence of a sought term, be it inside a longer one. Each is found from its rarest word,
-- so that a thousand kinds of "acid" do not each visit every "acid".
create or replace temp table sought_uses as
with word_tokens as materialized (
    select word_id, document_id, serial
    from stored_tokens
    join (select word_id, unnest(form_ids) as form_id from word_forms) using (form_id)
),

rarest_words as (
    select sought_words.*
    from sought_words
    left join (select word_id, count(*) as uses from word_tokens group by word_id) using (word_id)
    qualify row_number() over (partition by term_id order by coalesce(uses, 0), step) = 1
),

starts as materialized (
    select term_id, words, document_id, serial - step as start
    from rarest_words
    join word_tokens using (word_id)
),

expected as materialized (
    select term_id, starts.words, document_id, start, word_id, start + step as serial
    from starts
    join sought_words using (term_id)
    where starts.words > 1
)

select term_id, document_id, start as first, start as last from starts where words = 1
union all
select term_id, document_id, start, start + words - 1
from expected
join word_tokens using (word_id, document_id, serial)
group by term_id, document_id, start, words
having count(*) = words;
