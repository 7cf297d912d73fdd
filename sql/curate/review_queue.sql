-- One row per term worth asking about, by its doubt times the root of its uses. Doubt is the chance that a
-- learned term is wrong, or that a term outside the lexicon belongs in it. The root is there because
-- the commonest words of a corpus are rarely in real doubt.
with askable as (
    select class, term_id, 'learned' as status, coalesce(fit, 0) as fit
    from members
    left join fits using (class, term_id)
    where origin = 'learned'
    union all
    select class, term_id, 'candidate', fit from fits anti join members using (term_id)
),

weighed as (
    select
        class, term_id, term, key, status, greatest(frequency, word_frequency) as uses,
        if(status = 'learned', 1 - belief(fit, even), belief(fit, even)) as doubt
    from askable
    join boundaries using (class)
    join vocabulary using (term_id)
    anti join stored_decisions using (class, key)
    anti join (from stored_decisions where decision = 'accepted') using (key)
    qualify row_number() over (partition by term_id order by fit desc, class) = 1
)

select class, term, status, uses, round(doubt, 3) as doubt, key
from weighed
where $class_name::varchar is null or class = $class_name
order by round(sqrt(uses) * weighed.doubt, 6) desc, term_id
limit $limit;
