-- One row per term that a class may take: the weighted sum of its evidence, less its vagueness.
create or replace temp table scores as
with means as (
    select
        class_id,
        sum(trunc(total1 * share1)) / count(*) as mean1, sum(trunc(total2 * share2)) / count(*) as mean2,
        sum(trunc(total3 * share3)) / count(*) as mean3, sum(trunc(total4 * share4)) / count(*) as mean4,
        sum(trunc(total5 * share5)) / count(*) as mean5, sum(trunc(total6 * share6)) / count(*) as mean6
    from term_sums
    where is_noun
    group by class_id
)

select
    class_id, term_id, front_id, rest_id, vagueness,
    $weights[1] * evidence(total1, mean1, share1) + $weights[2] * evidence(total2, mean2, share2)
    + $weights[3] * evidence(total3, mean3, share3) + $weights[4] * evidence(total4, mean4, share4)
    + $weights[5] * evidence(total5, mean5, share5) + $weights[6] * evidence(total6, mean6, share6) as evidence
from term_sums
join means using (class_id)
where is_candidate and total1 + total2 + total3 + total4 + total5 + total6 > 0;
