-- Basilisk's formulas. Sums are of fixed-point integers, since parallel sums of floats vary.

-- RlogF = F/N * log2(F)
create or replace temp macro rlogf(known, size) as round(known / size * log2(greatest(known, 1)), 9);

-- What a pattern adds to each of its terms: log2(F + 1)
create or replace temp macro pattern_weight(known, size) as round(log2(known + 1) * 4294967296)::bigint;

-- AvgLog: the mean of that over all of a term's patterns
create or replace temp macro avglog(total, patterns) as total / 4294967296 / patterns;
