-- One row per distinct set of two or more conjuncts.
truncate coordination_sets;

insert into coordination_sets
-- A window, since DuckDB cannot spill the lists of a group by.
with occurrences as (
    select list(term_id) over (same rows between current row and unbounded following) as conjuncts
    from stored_phrases
    join spelling_terms using (spelling_id)
    where coordination is not null and is_noun
    window same as (partition by document_id, coordination order by position)
    qualify row_number() over same = 1
),

sets as (select list_sort(list_distinct(conjuncts)) as terms from occurrences)

select row_number() over (order by terms) - 1, terms, count(*)
from sets
where len(terms) >= 2
group by terms;
