-- One row per pattern among a class's best by RlogF = F/N * log2(F) that can still yield a new term.
-- For Basilisk this is the pool.
select pattern_id
from pattern_counts
where class_id = $class_id and known > 0 and unclaimed > 0
order by round(known / size * log2(known), 9) desc, pattern_id
limit $count;
