-- Runs and decisions. Terms are held by key, so they outlast any ingest.

-- One row per run.
create table stored_runs (
    run varchar,
    method varchar,
    settings json,
    parent varchar,
    identity varchar,   -- a digest of the seeds, method, settings and parent
    inherited_iterations integer,
    goal json,          -- the sizes or iterations last asked for, until they are reached
    footing varchar,    -- the corpus and decisions that its last iteration saw
    created_at timestamp,
    worked_on bigint    -- highest for the run last worked on
);

-- One row per class of a run. Classes learn whole iterations side by side whatever size is asked for,
-- so that a size never changes what is learned; the lexicon is the first `kept` learned terms.
create table run_classes (run varchar, class varchar, kept integer, stop_reason varchar);

-- One row per seed (place 0, iteration 0) or learned term (places from 1) of a run.
create table stored_lexicon (
    run varchar,
    class varchar,
    key varchar,
    term varchar,
    iteration integer,
    place integer,
    score double
);

-- One row per iteration and class of a run.
create table stored_iterations (
    run varchar,
    class varchar,
    iteration integer,
    added integer,
    first_place integer,
    mean_score double,
    coherence double,
    seed_evidence double,
    seconds double,
    best_pattern_ids bigint[],  -- until they are spelled out
    best_patterns varchar[]
);

-- One row per candidate that corroboration barred from a class of a run.
create table vetoes (run varchar, class varchar, key varchar, iteration integer);

-- One row per class and term that the user has judged.
create table stored_decisions (
    class varchar,
    key varchar,
    term varchar,
    decision varchar check (decision in ('accepted', 'rejected')),
    decided_at timestamp
);

-- One row per span that `tag --store` found.
create table stored_mentions (
    run varchar,
    document_id integer,
    start_char integer,
    end_char integer,
    class varchar,
    term varchar
);

-- One row per file that seeds were read from, which no output may overwrite.
create table seed_files (path varchar);
