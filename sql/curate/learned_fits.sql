-- One row per learned term of a class, in order.
select coalesce(fit, 0) as fit
from members
left join fits using (class, term_id)
where class = $class_name and place > 0
order by place;
