-- One row per pattern that a run learns from.
set variable own_set = $set_id::integer;
set variable own_lengths = $lengths::integer[];
set variable unused_kinds = $unused_kinds::varchar[];

create or replace temp view own_patterns as
select pattern_id, kind, text, terms, len(terms) as size
from all_patterns
where not list_contains(getvariable('unused_kinds'), kind) and (
    set_id = getvariable('own_set')
    or (set_id = 0 and len(terms) between getvariable('own_lengths')[1] and getvariable('own_lengths')[2])
);
