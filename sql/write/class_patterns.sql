-- One row per class and pattern that holds a term of it, and one per such term and pattern.
-- An entry is a term's row in the table `listed`.
create or replace temp table entry_patterns as
select class, entry, pattern_id
from (select pattern_id, unnest(terms) as term_id from own_patterns)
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
