-- What depends on the whole corpus. It is rebuilt after each ingest, so its ids do not last; keys do.

-- One row per key of a noun phrase, noun or adjective. Ids follow falling frequency, then the text,
-- which is the tie-break of every ranking of terms.
create table vocabulary (
    term_id integer,
    key varchar,
    term varchar,
    frequency bigint,         -- as a whole noun phrase or, if it never is one, as a word
    phrase_frequency bigint,
    word_frequency bigint,    -- 0 for a key of several words
    is_noun boolean           -- its head is a noun in half of its occurrences or more
);

-- One row per spelling in use.
create table spelling_terms (spelling_id integer, term_id integer, is_noun boolean);

-- One row per distinct set of conjuncts. Ids follow the content.
create table coordination_sets (coordination_id integer, terms integer[], frequency bigint);

-- One row per set of patterns that a method built on first use. Set 0 is the coordinations.
create table pattern_sets (set_id integer, name varchar);

-- One row per pattern of such a set. Ids follow the content.
create table stored_patterns (set_id integer, pattern_id integer, kind varchar, text varchar, terms integer[]);

-- One row per term, built with the ensemble's patterns: how its uses tell a name from a generic word.
create table term_traits (
    term_id integer,
    of_share decimal(4, 3),          -- "loss of ..."
    determiner_share decimal(4, 3),  -- "the agent"
    head_share decimal(4, 3),        -- mostly needs a modifier, as "syndrome" does
    hypernym_share decimal(4, 3),    -- "other drugs", "drugs such as"
    is_hypernym boolean,
    words tinyint,
    first_word_phrases integer,  -- how many different phrases its first word opens
    front_id integer,            -- the term without its last word
    rest_id integer              -- the term without its first word
);
