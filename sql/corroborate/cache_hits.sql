-- Adds counts that have just been fetched.
insert into hit_counts select $source, term, near_term, hits from fetched;
