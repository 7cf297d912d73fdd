-- One row per parsed sentence of a range of documents. A noun has the term of the phrase that it is in,
-- or its own for head-noun terms.
with phrase_words as (
    select document_id, unnest(range(position, position + words)) as position, term_id
    from stored_phrases
    join spelling_terms using (spelling_id)
    where document_id between $first and $last and is_noun
),

words as (
    select
        document_id, sentence, position, lemma, tag, head, deprel,
        case
            when tag not like 'NN%' then null
            when $head_nouns then vocabulary.term_id
            else phrase_words.term_id
        end as term_id
    from stored_tokens
    join forms using (form_id)
    left join vocabulary on vocabulary.key = forms.key and is_noun
    left join phrase_words using (document_id, position)
    where document_id between $first and $last and head is not null
)

select
    list(lemma order by position), list(tag order by position), list(head order by position),
    list(deprel order by position), list(term_id order by position)
from words
group by document_id, sentence;
