-- One row per class and pattern that holds a term of it, and one per such term and pattern.
-- An entry is a term's row in the table `listed`.
create or replace temp table entry_patterns as
select class, entry, pattern_id
from (
    select pattern_id, unnest(terms) as term_id
    from all_patterns
    where not list_contains($unused_kinds::varchar[], kind) and (
        set_id = $set_id
        or (set_id = 0 and $has_coordinations and len(terms) >= $least and ($greatest = 0 or len(terms) <= $greatest))
    )
)
join (select class, entry, term_id from listed join vocabulary using (key)) using (term_id);

create or replace temp table class_patterns as
with counts as (
    select class, pattern_id, count(*) as known, min(entry, 6) as first_entries
    from entry_patterns
    group by class, pattern_id
)

select counts.*, kind, len(terms) as size, rlogf(known, len(terms)) as score
from counts
join all_patterns using (pattern_id);
