-- One row per decision on a given key.
select class, key, decision from stored_decisions semi join given using (key);
