-- Adds one row per term that a class may take: the weighted sum of its evidence, and that less its vagueness.
insert into scores
select
    class_id, term_id,
    $weights[1] * evidence(total1, $means[1], share1) + $weights[2] * evidence(total2, $means[2], share2)
    + $weights[3] * evidence(total3, $means[3], share3) + $weights[4] * evidence(total4, $means[4], share4)
    + $weights[5] * evidence(total5, $means[5], share5) + $weights[6] * evidence(total6, $means[6], share6) as evidence,
    -- A member with a word added is usually a phrase about it: "morphine therapy", "oral morphine".
    evidence - vagueness - $specificity * (is_front_member::integer + 0.7e0 * is_rest_member::integer) as score
from term_sums
where class_id = $class_id and is_candidate and total1 + total2 + total3 + total4 + total5 + total6 > 0;
