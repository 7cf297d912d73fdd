-- One row per parsed sentence of a range of documents. A noun has the term of the phrase that it is in,
-- or its own for head-noun terms.
with phrase_words as (
    select document_id, unnest(range(serial, serial + words)) as serial, term_id
    from stored_phrases
    join spelling_terms using (spelling_id)
    where document_id between $first and $last and is_noun
),

words as (
    select
        document_id, sentence, serial, lemma, tag, head, deprel,
        case
            when tag not like 'NN%' then null
            when $head_nouns then vocabulary.term_id
            else phrase_words.term_id
        end as term_id
    from stored_tokens
    join stored_parses using (document_id, serial)
    join forms using (form_id)
    left join vocabulary on vocabulary.key = forms.key and is_noun
    left join phrase_words using (document_id, serial)
    where document_id between $first and $last
)

select
    list(lemma order by serial), list(tag order by serial), list(head order by serial),
    list(deprel order by serial), list(term_id order by serial)
from words
group by document_id, sentence;
