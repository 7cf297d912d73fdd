-- The ensemble's tables, before any term is counted. Kinds 1 to 6 are in the order of its settings.

-- One row per class and seed in the corpus.
create or replace temp table seeds as
select class_id, term_id
from run_members
join classes using (class)
join vocabulary using (key)
where run = $run and origin = 'seed';

create or replace temp table seed_edges as from seeds join run_edges using (term_id);

-- One row per class and term that has patterns. For each kind it has the sum of their weights (total) and
-- 1/(their number + 2) (share).
create or replace temp table term_sums as
with shares as (
    select
        term_id,
        share(count_if(kind = 1)) as share1, share(count_if(kind = 2)) as share2, share(count_if(kind = 3)) as share3,
        share(count_if(kind = 4)) as share4, share(count_if(kind = 5)) as share5, share(count_if(kind = 6)) as share6
    from run_edges
    group by term_id
),

-- A trait counts against a term only as far as it exceeds the seeds': classes differ in their grammar.
norms as (
    select
        class_id,
        round(coalesce(avg(of_share), 0), 4) as of_norm,
        round(coalesce(avg(determiner_share), 0), 4) as determiner_norm,
        round(coalesce(avg(head_share), 0), 4) as head_norm
    from classes
    left join seeds using (class_id)
    left join term_traits using (term_id)
    group by class_id
)

select
    class_id, shares.*, front_id, rest_id, false as is_front_member, false as is_rest_member,
    0e0 as total1, 0e0 as total2, 0e0 as total3, 0e0 as total4, 0e0 as total5, 0e0 as total6,
    terms.is_noun,
    terms.is_noun and not (is_hypernym and $specificity > 0) as is_candidate,
    ($specificity * (
        6 * greatest(of_share - of_norm, 0)
        + 1.5 * greatest(determiner_share - determiner_norm, 0)
        + 1.5 * greatest(head_share - head_norm, 0)
        + 5 * hypernym_share
        -- A phrase is less likely a name the longer and rarer it is, the freer its first word, and the
        -- commoner the rest without that word ("severe hepatitis").
        + if(words = 1, 0, 0.3 * (words - 1) - 0.4 * ln(terms.frequency) + ln(1 + first_word_phrases) / 6
            + 0.1 * ln(coalesce(rest.frequency, 1)))
    ))::float as vagueness
from shares
join vocabulary as terms using (term_id)
join term_traits using (term_id)
left join vocabulary as rest on rest.term_id = rest_id
cross join norms
order by class_id, term_id;
