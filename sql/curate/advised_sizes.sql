-- One row per class whose boundary is known: how many more terms are likely to belong in it than it has.
-- An outsider seen once is left out, since its fit is mostly chance.
with likely as (
    select class, term_id
    from fits
    join boundaries using (class)
    join vocabulary using (term_id)
    where is_known and fit > even and (term_id in (select term_id from members) or (is_noun and frequency > 1))
        and (class, key) not in (select (class, key) from stored_decisions where decision = 'rejected')
    qualify row_number() over (partition by term_id order by fit desc, class) = 1
)

select class, count(*) - (select count(*) from members where class = likely.class) as shortfall
from likely
group by class
order by class;
