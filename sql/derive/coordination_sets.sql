-- One row per distinct set of two or more conjuncts.
truncate coordination_sets;

insert into coordination_sets
-- A window, since DuckDB cannot spill the lists of a group by.
with members as (
    select document_id, coordination, serial, term_id,
        serial = min(serial) over same as is_first, count(*) over same as size
    from stored_phrases
    join spelling_terms using (spelling_id)
    where coordination is not null and is_noun
    window same as (partition by document_id, coordination)
),

occurrences as (
    -- Only the first member's frame spans the list, or a long list would cost its length squared.
    select list(term_id) over (
        partition by document_id, coordination order by serial
        rows between current row and if(is_first, size, 0) following
    ) as conjuncts
    from members
    qualify is_first
),

sets as (select list_sort(list_distinct(conjuncts)) as terms from occurrences)

select row_number() over (order by terms) - 1, terms, count(*)
from sets
where len(terms) >= 2
group by terms;
