-- The public names for the corpus.

create view documents as
select document_id, name, text, source, metadata, token_count
from stored_documents;
comment on view documents is 'One row per document. name is the user''s id; metadata is JSON.';

create view tokens as
select
    document_id, sentence, serial - first_serial as position, start_char,
    (start_char + length(word))::integer as end_char,
    word, lemma, tag, head, deprel
from stored_tokens
join forms using (form_id)
join stored_documents using (document_id)
left join stored_parses using (document_id, serial);
comment on view tokens is
    'One row per token. sentence, position and the code-point offsets count from 0 within the document. head counts from 1 within the sentence, with 0 for the root.';

create view noun_phrases as
select document_id, start_char, start_char + characters as end_char, term
from stored_phrases
join spelling_terms using (spelling_id)
join vocabulary using (term_id)
where vocabulary.is_noun;
comment on view noun_phrases is 'One row per occurrence of a noun phrase, without its determiner.';

create view terms as
select term, frequency, key
from vocabulary
where is_noun;
comment on view terms is
    'One row per distinct term. frequency counts it as a whole noun phrase or, if it never is one, as a word.';

create view coordinations as
select coordination_id, len(terms)::integer as size, frequency
from coordination_sets;
comment on view coordinations is 'One row per distinct set of conjuncts.';

create view coordination_members as
select coordination_id, term
from (select coordination_id, unnest(terms) as term_id from coordination_sets)
join vocabulary using (term_id);
comment on view coordination_members is 'One row per member of a set of conjuncts.';

-- One row per pattern of any set, under an id that is unique among them all.
create view all_patterns as
select coordination_id::bigint as pattern_id, 0 as set_id, 'coordination' as kind, null as text, terms
from coordination_sets
union all
select (set_id::bigint << 32) + pattern_id, set_id, kind, text, terms
from stored_patterns;

create view pattern_terms as
select pattern_id, term
from (select pattern_id, unnest(terms) as term_id from all_patterns)
join vocabulary using (term_id);
comment on view pattern_terms is 'One row per term of a pattern.';

create view patterns as
select
    coordination_id::bigint as pattern_id, 'coordination' as kind,
    list_sort(list(term)).array_to_string(', ') as pattern,
    count(*) as size, 'coordinations' as pattern_set
from coordination_members
group by coordination_id
union all
select pattern_id, kind, text, len(terms), name
from all_patterns
join pattern_sets using (set_id);
comment on view patterns is
    'One row per pattern: the coordinations, and the sets that methods have built since the last ingest.';
