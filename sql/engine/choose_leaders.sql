-- Replaces a class's leaders by its best patterns, of those that can still yield a new term.
delete from leaders where class_id = $class_id;
delete from last_leaders where class_id = $class_id;

insert into leaders
select class_id, pattern_id, rlogf(known, size) as score
from pattern_counts
where class_id = $class_id and known > 0 and unclaimed > 0
order by score desc, pattern_id
limit $count;

insert into last_leaders
select $class_id, if(count(*) < $count, -1, min(score)), coalesce(-min((score, -pattern_id))[2], 0)
from leaders
where class_id = $class_id;
