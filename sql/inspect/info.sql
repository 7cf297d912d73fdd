-- One row: what the database holds.
select
    count(*) as documents,
    coalesce(sum(token_count), 0)::bigint as tokens,
    count(*) filter (is_parsed) as parsed_documents,
    (select coalesce(sum(phrase_frequency), 0)::bigint from vocabulary where is_noun) as noun_phrases,
    (select count(*) from terms) as terms,
    (select count(*) from coordination_sets) as coordinations,
    (select count(*) from stored_runs) as runs,
    (select count(*) from stored_decisions) as decisions,
    (select is_derived from lexdb) as is_ingest_finished,
    (select format_version from lexdb) as format_version
from stored_documents;
