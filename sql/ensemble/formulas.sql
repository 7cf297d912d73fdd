-- The ensemble's formulas.

-- What a pattern adds to each of its terms: its purity F/N, trusted more as F grows, and less for each
-- rejected term in it. Whole numbers, so that parallel sums are exact.
create or replace temp macro pattern_weight(known, rejected, size) as
    round(16777216 * known / (size + 1) * sqrt(log2(known + 1)) * known / greatest(known + 4 * rejected, 1));

-- A term's affinity for one kind of evidence: the mean weight of its patterns, in units of the corpus's
-- mean. Two imagined average patterns keep a rare term's near 1. `share` is 1/(patterns + 2).
create or replace temp macro affinity(total, mean_total, share) as (total / greatest(mean_total, 1e-9) + 2) * share;

-- Evidence is 0 for an average term. The logarithm keeps one kind from outvoting the rest.
create or replace temp macro evidence(total, mean_total, share) as ln((affinity(total, mean_total, share) + 1.5) / 2.5);
