-- One row per given class: how many more terms are likely to belong in it than it has.
-- An outsider seen once is left out, since its fit is mostly chance.
with boundaries as (
    select unnest($classes::varchar[]) as class, unnest($even_fits::double[]) as even_fit
),

likely as (
    select class, term_id
    from fits
    join boundaries using (class)
    join vocabulary using (term_id)
    anti join (from stored_decisions where decision = 'rejected') using (class, key)
    left join members using (class, term_id)
    where fit > even_fit
        and (origin is not null or (is_noun and frequency > 1 and term_id not in (select term_id from members)))
    qualify row_number() over (partition by term_id order by fit desc, class) = 1
)

select class, count(*) - (select count(*) from members where class = likely.class) as shortfall
from likely
group by class
order by class;
