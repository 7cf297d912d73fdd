-- One row per pattern that the run learns from: those of a stored set.
set variable pattern_set = $set_id;

create or replace temp table run_patterns as
select pattern_id, 1::tinyint as kind, len(terms)::integer as size, terms
from stored_patterns
where set_id = $set_id;
