-- Adds one row per context of one shape, of up to three words, that three or more terms share.
insert into found_patterns
with pairs as (
    select distinct
        case $left when 3 then left3 when 2 then left2 else left1 end as first,
        case $left when 3 then left2 when 2 then left1 else right1 end as second,
        case when $left + $right < 3 then -1 when $left = 3 then left1 else right1 end as third,
        term_id
    from neighbours
    where is_eligible and ($parts = 1 or (first + second) // 2 % $parts = $part)
),

contexts as (
    select first, second, third, list(term_id) as terms
    from pairs
    semi join (select first, second, third from pairs group by all having count(*) >= 3) using (first, second, third)
    group by all
),

words as materialized (select word_id, text from context_words union all select 0, '¶'),

spelled as (
    select [one.text, two.text, three.text] as texts, terms
    from contexts
    join words as one on one.word_id = first
    join words as two on two.word_id = second
    left join words as three on three.word_id = third
)

select 'context', array_to_string(texts[:$left] || ['<np>'] || texts[$left + 1:$left + $right], ' '), terms
from spelled;
