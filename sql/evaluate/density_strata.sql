-- One row per chosen document: from each of the high and the medium third by spans per token, those that
-- the given random draw puts first. A document with no span is in the low stratum, however many there are.
with ranked as (
    select
        document_id, spans, draw,
        spans / token_count as density,
        ntile(3) over (order by spans / token_count desc, draw) as third
    from span_counts
    join stored_documents using (document_id)
    where token_count > 0
),

chosen as (
    from ranked
    where third < 3 and spans > 0
    qualify row_number() over (partition by third order by draw) <= $size
)

select name, text, if(third = 1, 'high', 'medium') as stratum, density
from chosen
join stored_documents using (document_id)
order by draw;
