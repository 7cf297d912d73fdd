-- One row per pattern among a class's best by RlogF that can still yield a new term. For Basilisk, its pool.
select class_id, pattern_id
from leaders
where class_id = $class_id
order by score desc, pattern_id
limit $count;
