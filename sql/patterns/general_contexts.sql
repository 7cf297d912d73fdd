-- Adds one row per Basilisk-G pattern with so many words on each side.
insert into found_patterns
with pairs as (
    select
        if($left >= 3, left3, null) as l3, if($left >= 2, left2, null) as l2, if($left >= 1, left1, null) as l1,
        if($right >= 1, right1, null) as r1, if($right >= 2, right2, null) as r2, if($right >= 3, right3, null) as r3,
        term_id
    from neighbours
    where least(l3, l2, l1, r1, r2, r3) > 0 and greatest(l3 % 2, l2 % 2, l1 % 2, r1 % 2, r2 % 2, r3 % 2) = 1
),

-- A word counts as one whether or not it was tagged as a noun or verb.
counted as (
    select l3 // 2 as l3, l2 // 2 as l2, l1 // 2 as l1, r1 // 2 as r1, r2 // 2 as r2, r3 // 2 as r3, term_id, count(*) as uses
    from pairs
    group by 1, 2, 3, 4, 5, 6, 7
),

contexts as (
    select l3, l2, l1, r1, r2, r3, list(term_id) filter (uses >= $least_pair_uses and term_id < $common_terms) as terms
    from counted
    group by all
    having sum(uses) >= $least_uses and terms is not null
),

words as materialized (select distinct word_id // 2 as word_id, text from context_words)

select 'general', concat_ws(' ', a.text, b.text, c.text, '<np>', d.text, e.text, f.text), list_sort(terms)
from contexts
left join words as a on a.word_id = l3
left join words as b on b.word_id = l2
left join words as c on c.word_id = l1
left join words as d on d.word_id = r1
left join words as e on e.word_id = r2
left join words as f on f.word_id = r3;
