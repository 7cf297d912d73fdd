-- One row per count that corroboration has fetched: of a term (near_term is ''), or of two terms near
-- each other. The source names where the count came from, and in what state.
create table hit_counts (source varchar, term varchar, near_term varchar, hits bigint);
comment on table hit_counts is 'One row per cached count of a term, or of two terms near each other.';
