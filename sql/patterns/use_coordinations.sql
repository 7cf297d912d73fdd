-- One row per pattern that the run learns from: the coordinations of the chosen lengths.
set variable pattern_set = 0;

create or replace temp table run_patterns as
select coordination_id as pattern_id, 1::tinyint as kind, len(terms)::integer as size, terms
from coordination_sets
where size >= $least and ($greatest = 0 or size <= $greatest);
