-- One row: for each kind of evidence, the mean over all nouns of their patterns' mean weight in a class.
select
    sum(trunc(total1 * share1)) / count(*), sum(trunc(total2 * share2)) / count(*),
    sum(trunc(total3 * share3)) / count(*), sum(trunc(total4 * share4)) / count(*),
    sum(trunc(total5 * share5)) / count(*), sum(trunc(total6 * share6)) / count(*)
from term_sums
where class_id = $class_id and is_noun;
