-- Adds seeds to a run. One that the run has inherited as a learned term, or in another class, moves.
insert into run_classes
select distinct $run, class, 0, null
from planted
anti join (from run_classes where run = $run) using (class);

delete from stored_lexicon where run = $run and key in (select key from planted);

insert into stored_lexicon
select $run, class, key, term, 0, 0, null from planted;
