-- One row per pattern that the ensemble learns from. Coordinations have negative ids.
set variable pattern_set = $set_id;

create or replace temp table run_patterns as
select pattern_id, list_position($kinds, kind)::tinyint as kind, len(terms)::integer as size, terms
from (
    select -1 - coordination_id as pattern_id, 'coordination' as kind, terms from coordination_sets
    union all
    select pattern_id, kind, terms from stored_patterns where set_id = $set_id
)
where $weights[list_position($kinds, kind)] > 0;
