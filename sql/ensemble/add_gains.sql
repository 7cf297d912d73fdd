-- Adds what the touched patterns have gained to their terms' sums. Most terms change, so the table is remade.
create or replace temp table term_sums as
select
    class_id, term_id,
    sum(total1) as total1, sum(total2) as total2, sum(total3) as total3,
    sum(total4) as total4, sum(total5) as total5, sum(total6) as total6
from (
    from term_sums
    union all
    select
        class_id, unnest(terms),
        if(kind = 1, gain, 0), if(kind = 2, gain, 0), if(kind = 3, gain, 0),
        if(kind = 4, gain, 0), if(kind = 5, gain, 0), if(kind = 6, gain, 0)
    from touched
    where gain <> 0
)
group by all;
