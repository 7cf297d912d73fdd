-- One row per corpus term that is in a class of the run, or barred from one.
with judged as (
    select class, key, true as is_member from run_members where run = $run
    union all
    select class, key, false from stored_decisions where decision = 'rejected'
    union all
    select class, key, false from vetoes where run = $run
)

select class_id, term_id, bool_or(is_member) as is_member
from judged
join classes using (class)
join vocabulary using (key)
group by all;
