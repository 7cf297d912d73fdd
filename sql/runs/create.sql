-- Adds a run, as the one last worked on.
insert into stored_runs by name
select
    $run as run, $method as method, $settings as settings, $parent as parent, $identity as identity,
    0 as inherited_iterations, current_localtimestamp() as created_at,
    coalesce(max(worked_on), 0) + 1 as worked_on
from stored_runs;
