-- What ingestion appends. No table has a key: an index would cost more than the load itself.
-- Naming a column's compression saves DuckDB from trying each kind, and zstd is the quickest for text.
-- It spends four bytes on a null, though.

-- One row.
create table lexdb (
    format_version integer not null,
    corpus_version integer not null,  -- rises with each change to the documents
    is_derived boolean not null       -- whether the tables of derived.sql reflect the documents
);
insert into lexdb values ($format_version, 0, true);

-- One row per document.
create table stored_documents (
    document_id integer,
    name varchar,
    text varchar using compression zstd,
    source varchar,
    metadata json,
    digest bigint,
    first_serial integer,  -- of its tokens
    token_count integer,
    is_parsed boolean
);

-- One row per record that its format's own rules have dealt with: a replaced version, or a deletion
-- (digest 0). Reading its file again must not bring it back.
create table retired_records (name varchar, digest bigint, source varchar);

-- One row per distinct word, tag and lemma of a batch. Most lemmas and keys are the word in lower case,
-- and storing only the odd ones makes the file a tenth smaller.
create table forms (
    form_id integer,
    word varchar using compression zstd,
    tag varchar,
    odd_lemma varchar using compression dict_fsst,
    odd_key varchar using compression dict_fsst,
    is_folded boolean,  -- in an all-capital sentence
    lemma varchar as (coalesce(odd_lemma, lower(word))),
    key varchar as (coalesce(odd_key, lower(word)))
);

-- One row per token, in order. Serials count on through a batch's documents, and so take no room.
create table stored_tokens (
    document_id integer using compression rle,
    sentence integer using compression rle,
    serial integer,
    start_char integer,
    form_id integer
);

-- One row per token of a parsed sentence.
create table stored_parses (document_id integer, serial integer, head smallint, deprel varchar);

-- One row per distinct spelling of a noun phrase in a batch.
create table spellings (
    spelling_id integer,
    text varchar using compression zstd,
    odd_key varchar using compression dict_fsst,
    key varchar as (coalesce(odd_key, lower(text)))
);

-- One row per noun phrase, in order.
create table stored_phrases (
    document_id integer using compression rle,
    serial integer,
    words tinyint,
    start_char integer,
    characters integer,
    spelling_id integer,
    coordination integer  -- the serial of the first conjunct, if the phrase is one
);
