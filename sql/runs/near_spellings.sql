-- One row per absent term: the corpus terms spelled most like it.
with scored as (
    select absent.term as typed, vocabulary.term, term_id,
        damerau_levenshtein(lower(absent.term), lower(vocabulary.term)) as distance
    from absent, vocabulary
    where is_noun and abs(strlen(absent.term) - strlen(vocabulary.term)) <= 3
        and jaro_winkler_similarity(lower(absent.term), lower(vocabulary.term), 0.8) > 0
)

select typed, list(term order by distance, term_id)[:3]
from scored
where distance <= 1 + length(typed) // 5
group by typed;
