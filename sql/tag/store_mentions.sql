-- One new row per span of a batch.
insert into stored_mentions (run, document_id, start_char, end_char, class, term)
select $run, document, start, "end", class, term
from tagged_spans;
