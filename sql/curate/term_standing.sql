-- One row per class of a run: all that is on record about one term there.
with learned as materialized (select class, key, place, is_kept from run_members where run = $run)

select
    class, stop_reason, decision, lexicon.origin, lexicon.rank, stored.iteration, stored.place, stored.score,
    class in (select class from learned where key = $key and not is_kept) as is_in_reserve,
    (select min(iteration) from vetoes where run = $run and key = $key and class = classes.class) as vetoed_at,
    (select count(*) from learned where class = classes.class and place between 1 and stored.place)
        as size_to_show
from (from run_classes where run = $run) as classes
left join (from stored_decisions where key = $key) using (class)
left join (from lexicon where run = $run and key = $key) as lexicon using (class)
left join (from stored_lexicon where run = $run and key = $key) as stored using (class)
order by class;
