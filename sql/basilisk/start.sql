-- What a pattern adds to each of its terms: log2(F + 1). Fixed-point, since parallel sums of floats vary.
create or replace temp macro pattern_weight(known, rejected, size) as round(log2(known + 1) * 4294967296)::bigint;

-- AvgLog: the mean of that over all of a term's patterns.
create or replace temp macro avglog(total, patterns) as total / 4294967296 / patterns;

-- One row per term that has patterns.
create or replace temp table pattern_totals as
select term_id, count(*)::integer as patterns from run_edges group by term_id order by term_id;

-- One row per class and term that shares a pattern with it: the sum of its patterns' weights.
create or replace temp table term_sums (class_id smallint, term_id integer, total bigint);
