-- One row per term that a class takes: the best of those whose evidence favours no other class.
with rivals as materialized (select class_id, term_id, evidence from scores where class_id <> $class_id),

members as materialized (select term_id from closed_terms where class_id = $class_id and is_member)

select
    class_id, term_id,
    -- A member with a word added is usually a phrase about it: "morphine therapy", "oral morphine".
    round(evidence - vagueness - $specificity * (
        coalesce(front_id in (from members), false)::integer + 0.7 * coalesce(rest_id in (from members), false)::integer
    ), 6) as score
from scores
anti join closed_terms using (class_id, term_id)
anti join rivals on rivals.term_id = scores.term_id and (rivals.evidence, -rivals.class_id) > (scores.evidence, -scores.class_id)
where class_id = $class_id
order by score desc, term_id
limit $quota;
