-- Returns a run to the end of an iteration. What it held in reserve by then stays, as in an unbroken run.
update run_classes
set kept = least(kept, (
        select min(first_place) - 1 from stored_iterations
        where run = $run and class = run_classes.class and iteration > $to
    )),
    stop_reason = 'was rewound to iteration ' || $to
where run = $run;

delete from stored_lexicon where run = $run and iteration > $to;
delete from stored_iterations where run = $run and iteration > $to;
delete from vetoes where run = $run and iteration > $to;

-- A branch whose shared past is now gone is no longer what --from would make, and must not resume as it.
update stored_runs
set identity = null
where (run = $run or parent = $run) and inherited_iterations > $to;

update stored_runs
set goal = null, inherited_iterations = least(inherited_iterations, $to)
where run = $run;
