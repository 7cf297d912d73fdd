-- One row per count fetched from the web: of a term (near_term is ''), or of two terms near each other.
-- The source names the endpoint, index and window. A reference corpus can change, and is counted afresh.
create table hit_counts (source varchar, term varchar, near_term varchar, hits bigint);
comment on table hit_counts is 'One row per cached web count of a term, or of two terms near each other.';
