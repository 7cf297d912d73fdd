-- One row per distinct set of two or more conjuncts.
truncate coordination_sets;

insert into coordination_sets
with occurrences as (
    select list_sort(list_distinct(list(term_id))) as terms
    from stored_phrases
    join spelling_terms using (spelling_id)
    where coordination is not null and is_noun
    group by document_id, coordination
)

select row_number() over (order by terms) - 1, terms, count(*)
from occurrences
where len(terms) >= 2
group by terms;
