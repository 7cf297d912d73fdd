-- One row per class: the places of its learned terms that no decision has removed, and its last place.
select
    class,
    kept,
    (select coalesce(list(place order by place), []) from run_members
        where run = $run and class = classes.class and place > 0) as standing,
    (select coalesce(max(place), 0) from stored_lexicon where run = $run and class = classes.class) as last_place
from run_classes as classes
where run = $run
order by class;
