-- The ensemble's formulas.

-- A large pattern's F counts as the nearest power of 4. It would otherwise change the sums of most terms in
-- every iteration, and the lexicon is no better for that.
create or replace temp macro coarse(known, size) as if(size > 250 and known > 0, 4 ** round(log2(known) / 2), known);

-- A pattern's purity F/N, trusted more as F grows, and less for each rejected term in it.
create or replace temp macro trust(known, rejected, size) as
    known / (size + 1) * sqrt(log2(known + 1)) * known / greatest(known + 4 * rejected, 1);

-- What a pattern adds to each of its terms. Whole numbers, so that parallel sums are exact.
create or replace temp macro pattern_weight(known, rejected, size) as
    round(16777216 * trust(coarse(known, size), rejected, size));

create or replace temp macro share(patterns) as (1 / (patterns + 2))::float;

-- A term's affinity for one kind of evidence: the mean weight of its patterns, in units of the corpus's
-- mean. Two imagined average patterns keep a rare term's near 1.
create or replace temp macro affinity(total, mean_total, share) as (total * (1 / greatest(mean_total, 1e-9)) + 2) * share;

-- Evidence is 0 for an average term. The logarithm keeps one kind from outvoting the rest.
create or replace temp macro evidence(total, mean_total, share) as ln((affinity(total, mean_total, share) + 1.5) / 2.5);
