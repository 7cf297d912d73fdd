-- One row per pattern in a class's pool: the best by RlogF that can still yield a new term.
select class_id, pattern_id, rlogf(known, size) as score
from pattern_counts
where class_id = $class_id and known > 0 and unclaimed > 0
order by score desc, pattern_id
limit $pool_size;
