-- One row per class of a run that has learned terms.
select class, count(*) from run_members where run = $run and is_kept and place > 0 group by class;
