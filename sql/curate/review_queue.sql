-- One row per term worth asking about, by the mentions that an answer is expected to put right: its uses
-- times the chance that a learned term is wrong, or that a term outside the lexicon belongs in it.
with typical as (
    select class, kind, sum(round(affinity * 4294967296)::bigint) / 4294967296 / count(*) as typical
    from affinities
    semi join members using (class, term_id)
    where affinity > 0
    group by all
),

-- 1 is the fit of the class's usual term.
fits as (
    select
        class, term_id,
        sum(round(affinity / typical * 1048576)::bigint) / 1048576
            / (select count(*) from typical as kinds where kinds.class = affinities.class) as fit
    from affinities
    join typical using (class, kind)
    group by class, term_id
),

askable as (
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
        fit ^ $steepness / (fit ^ $steepness + $even_fit ^ $steepness) as belief,
        if(status = 'learned', 1 - belief, belief) as doubt
    from askable
    join vocabulary using (term_id)
    anti join stored_decisions using (class, key)
    where status = 'learned' or is_noun
    qualify row_number() over (partition by term_id order by fit desc, class) = 1
)

select class, term, status, uses, round(doubt, 3) as doubt, key
from weighed
where $class_name::varchar is null or class = $class_name
order by round(uses * weighed.doubt, 6) desc, term_id
limit $limit;
