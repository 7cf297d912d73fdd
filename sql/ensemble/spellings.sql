-- Adds one row per run of five characters, and per short ending, that the heads of terms share.
insert into found_patterns
with heads as materialized (
    select '^' || words[-1] || '$' as head, list(term_id) as terms from term_words where is_eligible group by head
),

pieces as (
    select
        'spelling' as kind,
        unnest(list_distinct([head[start:start + 4] for start in range(1, greatest(length(head) - 3, 2))])) as text,
        terms
    from heads
    union all
    select 'ending', unnest([head[-3:], head[-4:]]), terms from heads where length(head) > 4
)

select kind, text, flatten(list(terms)) from pieces group by kind, text having sum(len(terms)) > 1;
