-- One row per class and term that it may take in this iteration.
create or replace temp table scores (class_id smallint, term_id integer, evidence double, score double);
