-- Replaces the ids of each iteration's best patterns, which an ingest would outdate, by their text.
update stored_iterations
set best_patterns = spelled.texts, best_pattern_ids = null
from (
    with listed as (
        select
            rowid as row_id,
            unnest(best_pattern_ids) as pattern_id,
            generate_subscripts(best_pattern_ids, 1) as standing
        from stored_iterations
    ),

    texts as (
        select pattern_id, coalesce(any_value(text), string_agg(term, ', ' order by term)) as text
        from (
            select pattern_id, text, unnest(terms[:if(text is null, 20, 1)]) as term_id
            from all_patterns
            semi join listed using (pattern_id)
        )
        join vocabulary using (term_id)
        group by pattern_id
    )

    select row_id, list(text order by standing) as texts
    from listed
    join texts using (pattern_id)
    group by row_id
) as spelled
where stored_iterations.rowid = spelled.row_id;
