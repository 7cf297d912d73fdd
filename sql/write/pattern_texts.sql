-- One row per pattern of the table `chosen_patterns`, as text. A long coordination is cut short.
create or replace temp table pattern_texts as
select
    pattern_id,
    coalesce(any_value(text), string_agg(term, ', ' order by term) || if(any_value(size) > $conjuncts, ', …', ''))
        as pattern
from (
    select pattern_id, text, len(terms) as size, unnest(terms[:if(text is null, $conjuncts, 1)]) as term_id
    from all_patterns
    semi join chosen_patterns using (pattern_id)
)
join vocabulary using (term_id)
group by pattern_id;
