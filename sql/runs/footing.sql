-- One value that changes whenever the corpus or a decision on the run's classes does.
select (select corpus_version from lexdb) || ':'
    || md5(coalesce(string_agg(class || ':' || key || ':' || decision, ';' order by class, key), ''))
from stored_decisions
semi join (from run_classes where run = $run) using (class);
