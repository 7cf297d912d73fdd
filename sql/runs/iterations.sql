-- One row per iteration and class of a run.
select * exclude (run) from iterations where run = $run order by iteration, class;
