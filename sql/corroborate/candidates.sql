-- One row per given term of the corpus, with its key.
select $class_name as class, key, term from vocabulary semi join given using (term);
