-- One row per class and term of several runs. A run adds the terms that the runs named before it lack.
with distinct_terms as (
    select * replace (first(class) over (partition by lower(class) order by run_order) as class)
    from run_lexicons
    qualify row_number() over (partition by lower(class), key order by run_order) = 1
)

select * exclude (run_order) replace (
    (row_number() over (partition by class order by run_order, rank))::integer as rank
)
from distinct_terms
order by class, rank;
