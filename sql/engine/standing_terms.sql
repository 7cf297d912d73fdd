-- One row per corpus term that is a member of a class of the run, or rejected or vetoed from one.
with judged as (
    select class, key, 'member' as role from run_members where run = $run
    union all
    select class, key, decision from stored_decisions where decision = 'rejected'
    union all
    select class, key, 'vetoed' from vetoes where run = $run
)

-- The roles sort in their order of strength.
select class_id, term_id, min(role) as role
from judged
join classes using (class)
join vocabulary using (key)
group by all;
