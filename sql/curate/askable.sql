-- One row per undecided term that is learned, or may belong to a class. Its stake is what an answer is worth:
-- it grows with the term's documents, and with how dense they are in the seeds and first learned terms.
with uses as materialized (
    select document_id, term_id, count(*) as uses
    from stored_phrases
    join spelling_terms using (spelling_id)
    group by all
),

densities as (
    select
        document_id,
        1048576 * sum(if(term_id in (select term_id from members where place <= $core_size), uses, 0)) // sum(uses) as density
    from uses
    group by document_id
),

usual as (
    select greatest(sum(density * uses) / sum(uses), 1) as usual_density from uses join densities using (document_id)
),

-- Both are shares of the term's whole-phrase uses, with one usual use counted in.
spreads as (
    select
        term_id,
        (count(*) + 1) / (sum(uses) + 1) as spread,
        (sum(density * uses) / any_value(usual_density) + 1) / (sum(uses) + 1) as topicality
    from uses
    join densities using (document_id), usual
    group by term_id
),

-- No method learns "hypotensive", which has few patterns. It borrows the fit of the commoner "hypotension".
adjectives as (
    select class, term_id, fit
    from vocabulary
    join (
        select class, fit, frequency as noun_uses, unnest([key[:letters] for letters in range(5, length(key) + 1)]) as stem
        from members
        join vocabulary using (term_id)
        join fits using (class, term_id)
        where not contains(key, ' ')
    ) on stem = key[:greatest(5, length(key) - 3)] and noun_uses >= word_frequency
    where not is_noun and not contains(key, ' ')
),

outsiders as (
    select class, term_id, max(fit) as best_fit
    from (select class, term_id, fit from fits union all from adjectives)
    anti join members using (term_id)
    where fit >= 0.1
    group by all
),

standings as (
    select class, term_id, 'learned' as status, coalesce(fit, 0) as fit
    from members
    left join fits using (class, term_id)
    where origin = 'learned'
    union all
    select class, term_id, 'candidate', best_fit from outsiders
),

undecided as (
    select class, term_id, term, status, greatest(frequency, word_frequency) as uses, key, fit
    from standings
    join vocabulary using (term_id)
    anti join stored_decisions using (class, key)
    anti join (from stored_decisions where decision = 'accepted') using (key)
    qualify row_number() over (partition by term_id order by fit desc, class) = 1
)

-- The power is under 1 because a corpus's commonest words are in less doubt than their fit suggests.
select class, term, status, uses, key, fit, (uses * coalesce(spread * topicality, 1)) ^ 0.6 as stake
from undecided
left join spreads using (term_id)
where $class_name::varchar is null or class = $class_name
order by term_id;
