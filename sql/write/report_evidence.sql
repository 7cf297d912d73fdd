-- One row, of JSON: the chosen patterns, each once; and per term, its patterns' numbers and its other spellings.
with numbered as (
    select *, row_number() over (order by standing) - 1 as number
    from (select distinct standing, pattern_id, kind, known, size from chosen_patterns)
),

per_term as (
    select entry, list_sort(list([place, number])).apply(lambda pair: pair[2]) as numbers
    from chosen_patterns
    join numbered using (standing)
    group by entry
)

select
    (
        select '[' || coalesce(string_agg(json_array(kind, pattern, known, size), ',' order by number), '') || ']'
        from numbered
        join pattern_texts using (pattern_id)
    ) as patterns,
    (
        select '[' || coalesce(string_agg(
            json_array(coalesce(numbers, []), spellings.filter(lambda text: text <> term)[:8]), ',' order by entry
        ), '') || ']'
        from listed
        left join per_term using (entry)
    ) as terms;
