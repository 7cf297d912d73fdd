-- One row: how many leaders a class has, and whether they are all its open patterns.
select
    (select count(*) from leaders where class_id = $class_id),
    exists (from last_leaders where class_id = $class_id and last_score < 0);
