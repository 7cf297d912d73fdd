-- Adds one row per context of one shape that three or more terms share.
insert into found_patterns
with pairs as (
    select distinct
        if($left >= 3, left3, null) as l3, if($left >= 2, left2, null) as l2, if($left >= 1, left1, null) as l1,
        if($right >= 1, right1, null) as r1, if($right >= 2, right2, null) as r2,
        term_id
    from neighbours
    where is_eligible and if($left >= 1, left1 + left2 * ($left >= 2)::integer, right1 + right2) // 2 % $parts = $part
),

contexts as (
    select l3, l2, l1, r1, r2, list(term_id) as terms
    from pairs
    group by all
    having count(*) >= 3
),

words as materialized (select word_id, text from context_words union all select 0, '|')

select 'context', concat_ws(' ', a.text, b.text, c.text, '<np>', d.text, e.text), list_sort(terms)
from contexts
left join words as a on a.word_id = l3
left join words as b on b.word_id = l2
left join words as c on c.word_id = l1
left join words as d on d.word_id = r1
left join words as e on e.word_id = r2;
