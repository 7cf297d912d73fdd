-- One row per class and pattern among a term's best there, by RlogF with the term counted in.
-- The kinds of pattern take turns, but one far weaker than the best is no evidence.
with counts as (
    select class, pattern_id, count(*) as known, min(term_id, $examples) as examples
    from vouchings
    group by all
),

-- The pieces of one word would all tell of the same terms.
scored as (
    select *, rlogf(known + 1, size) as score
    from counts
    join term_patterns using (pattern_id)
    qualify kind not in ('spelling', 'ending')
        or row_number() over (partition by class, kind in ('spelling', 'ending'), examples order by score desc, pattern_id) = 1
),

turns as (
    select *, row_number() over (partition by class, kind order by score desc, pattern_id) as turn
    from scored
    qualify score >= 0.2 * max(score) over (partition by class)
),

best as materialized (
    select *, row_number() over (partition by class order by turn, score desc, pattern_id) as standing
    from turns
    qualify standing <= $limit
),

-- A long coordination is shown by the term, those that vouch for it and its commonest others.
spelled as (
    select
        class, pattern_id,
        string_agg(term, ', ' order by term) as conjuncts, count(*) as shown,
        list(term order by term_id) filter (is_example) as vouchers
    from (
        select
            class, pattern_id,
            unnest(list_distinct([$term_id] || examples || terms[:$examples])) as term_id, examples
        from best
    )
    join vocabulary using (term_id),
    lateral (select list_contains(examples, term_id) as is_example)
    group by all
)

select
    class, kind,
    case
        when kind = 'coordination' then conjuncts || if(size > shown, ', …', '')
        when kind in ('spelling', 'ending') then replace(replace('…' || text || '…', '…^', ''), '$…', '')
        else text
    end as pattern,
    known, size, vouchers
from best
join spelled using (class, pattern_id)
order by class, standing;
