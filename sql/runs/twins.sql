-- One row per run made from the same request, the latest first: whether it began with all that its parent now has.
select run, not exists (
    from stored_lexicon
    join run_classes using (run, class)
    where run = twin.parent and place <= kept
        and key not in (select key from stored_lexicon where run = twin.run and iteration <= twin.inherited_iterations)
)
from stored_runs as twin
where identity = $identity
order by worked_on desc;
