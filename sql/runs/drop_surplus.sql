-- Forgets what a run has learned beyond its classes' sizes, which the user has never seen.
delete from stored_lexicon
using run_classes
where stored_lexicon.run = $run and run_classes.run = $run and stored_lexicon.class = run_classes.class
    and place > kept;

delete from stored_iterations
using run_classes
where stored_iterations.run = $run and run_classes.run = $run and stored_iterations.class = run_classes.class
    and first_place > kept;

update stored_iterations
set added = kept - first_place + 1
from run_classes
where stored_iterations.run = $run and run_classes.run = $run and stored_iterations.class = run_classes.class
    and first_place + added - 1 > kept;

delete from vetoes
where run = $run and iteration > (select coalesce(max(iteration), 0) from stored_iterations where run = $run);
