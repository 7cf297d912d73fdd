-- One row per term that a class takes: the best of those whose evidence favours no other class.
with rivals as materialized (select class_id, term_id, evidence from scores where class_id <> $class_id)

select class_id, term_id, round(scores.score, 6) as score
from scores
anti join rivals on rivals.term_id = scores.term_id and (rivals.evidence, -rivals.class_id) > (scores.evidence, -scores.class_id)
where class_id = $class_id
order by scores.score desc, term_id
limit $quota;
