-- One row per pattern that two or more terms of a class share, among the class's best.
create or replace temp table chosen_patterns as
select *, (row_number() over (partition by class order by score desc, pattern_id))::integer as rank
from class_patterns
where known >= 2
qualify $limit::bigint is null or rank <= $limit;
