-- One row: the last iteration by which a class had no more than so many learned terms.
select iteration - 1
from lexicon
where run = $run and class = $class_name and place > 0
order by place
limit 1 offset $size;
