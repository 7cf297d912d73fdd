-- One row per chosen pattern of a class, with its first terms as examples.
with examples as (
    select chosen.class, pattern_id, string_agg(term, '; ' order by entry) as examples
    from (select class, pattern_id, unnest(first_entries) as entry from chosen_patterns) as chosen
    join listed using (entry)
    group by all
)

select class, rank, kind, pattern, score, known, size, examples
from chosen_patterns
join pattern_texts using (pattern_id)
join examples using (class, pattern_id)
order by class, rank;
