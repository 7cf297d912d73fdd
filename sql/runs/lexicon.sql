-- One row per term of a run, up to a number of learned terms a class.
select class, term, rank, score, iteration, origin, frequency, key
from lexicon
where run = $run and ($class_name::varchar is null or class = $class_name)
qualify $size::bigint is null or count_if(place > 0) over (partition by class order by rank) <= $size
    or coalesce(place, 0) = 0
order by class, rank;
