-- One row per term that a class may take: the weighted sum of its evidence, less its vagueness.
create or replace temp table scores as
with sums as materialized (from term_sums join term_facts using (class_id, term_id)),

means as (
    select
        class_id,
        sum(round(total1 * share1)) / $nouns as mean1, sum(round(total2 * share2)) / $nouns as mean2,
        sum(round(total3 * share3)) / $nouns as mean3, sum(round(total4 * share4)) / $nouns as mean4,
        sum(round(total5 * share5)) / $nouns as mean5, sum(round(total6 * share6)) / $nouns as mean6
    from sums
    where is_noun
    group by class_id
)

select
    class_id, term_id, front_id, rest_id, vagueness,
    $weights[1] * evidence(total1, mean1, share1) + $weights[2] * evidence(total2, mean2, share2)
    + $weights[3] * evidence(total3, mean3, share3) + $weights[4] * evidence(total4, mean4, share4)
    + $weights[5] * evidence(total5, mean5, share5) + $weights[6] * evidence(total6, mean6, share6) as evidence
from sums
join means using (class_id)
where is_candidate;
