-- One row per class that only other runs have.
select class, arg_max(run, worked_on)
from run_classes
join stored_runs using (run)
anti join (from run_classes where run = $run) using (class)
group by class
order by class;
