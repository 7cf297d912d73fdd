-- One row per stored iteration and class of a run.
select class, iteration, first_place, added, mean_score, coherence
from stored_iterations
where run = $run
order by iteration;
