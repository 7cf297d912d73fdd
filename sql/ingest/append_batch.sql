-- Appends a batch, moving its ids up to follow the stored ones.
insert into stored_documents
select document + $document_base, name, text, source, metadata, digest, first_serial, token_count, $is_parsed
from batch_documents;

update numbering set last_document_id = last_document_id + (select count(*) from batch_documents);

insert into forms
select form + $form_base, word, tag, nullif(lemma, lower(word)), nullif(key, lower(word)), is_folded
from batch_forms;

insert into stored_tokens
select document + $document_base, sentence, serial, start_char, form + $form_base
from batch_tokens;

insert into stored_parses
select document + $document_base, serial, head, deprel
from batch_parses;

insert into spellings
select spelling + $spelling_base, text, nullif(key, lower(text))
from batch_spellings;

insert into stored_phrases
select document + $document_base, serial, words, start_char, characters, spelling + $spelling_base, coordination
from batch_phrases;
