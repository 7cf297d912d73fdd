-- What a pattern adds to each of its terms: log2(F + 1). Fixed-point, since parallel sums of floats vary.
create or replace temp macro pattern_weight(known, rejected, size) as round(log2(known + 1) * 4294967296)::bigint;

-- AvgLog: the mean of that over all of a term's patterns.
create or replace temp macro avglog(total, patterns) as total / 4294967296 / patterns;

-- A class and a term as one number, since only a join on one column uses an index.
create or replace temp macro slot(class_id, term_id) as (term_id::bigint << 16) + class_id;

-- One row per class and term that has patterns: their number, and the sum of their weights.
create or replace temp table term_sums as
select class_id, term_id, slot(class_id, term_id) as slot, patterns, 0::bigint as total
from (select term_id, count(*)::integer as patterns from run_edges group by term_id)
cross join classes
order by slot;

-- An iteration of five terms touches few rows. A join finds them by index if it has under this many keys.
set dynamic_or_filter_threshold = 1024;
create index patterns_by_id on run_patterns (pattern_id);
create index counts_by_pattern on pattern_counts (pattern_id);
create index sums_by_term on term_sums (term_id);
create index sums_by_slot on term_sums (slot);
