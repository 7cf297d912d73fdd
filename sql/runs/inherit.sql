-- Copies a parent's lexicon and history into a new run. $changed lists the classes whose seeds must be weighed anew.
insert into run_classes
select $run, class, kept, null from run_classes where run = $parent;

insert into stored_lexicon
select $run, class, key, term, iteration, place, score
from stored_lexicon
join run_classes using (run, class)
where run = $parent and place <= kept;

insert into stored_iterations
select stored_iterations.* replace ($run as run, if(list_contains($changed, class), null, seed_evidence) as seed_evidence)
from stored_iterations
join run_classes using (run, class)
where run = $parent and first_place <= kept;

update stored_runs
set inherited_iterations = (select coalesce(max(iteration), 0) from stored_lexicon where run = $run)
where run = $run;
