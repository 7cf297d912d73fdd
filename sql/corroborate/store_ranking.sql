-- Fills a run with its parent's seeds, and its learned terms by falling score. Ties keep the parent's order.
delete from stored_lexicon where run = $run;
delete from run_classes where run = $run;

insert into stored_lexicon
select $run, class, key, term, 0, 0, null from lexicon where run = $parent and place = 0;

insert into stored_lexicon
select
    $run, class, key, term, iteration,
    row_number() over (partition by class order by term_scores.score desc, place) as new_place, term_scores.score
from lexicon
join term_scores using (class, key)
where run = $parent and ($threshold::double is null or term_scores.score >= $threshold)
qualify $top::bigint is null or new_place <= $top;

insert into run_classes
select
    $run, class,
    (select coalesce(max(place), 0) from stored_lexicon where run = $run and class = parents.class),
    'was re-ranked by ' || $by
from run_classes as parents
where run = $parent;
