-- Updates the counts for arriving terms: new members of a class, or terms barred from one.

-- One row per class and term that closes now.
create or replace temp table closing as
select classes.class_id, term_id, bool_or(is_member and arrivals.class_id = classes.class_id) as joins
from arrivals
join classes on is_member or arrivals.class_id = classes.class_id
anti join closed_terms on closed_terms.class_id = classes.class_id and closed_terms.term_id = arrivals.term_id
group by all;

insert into closed_terms select class_id, term_id from closing;

-- One row per class and pattern that holds such a term.
create or replace temp table touched as
select class_id, pattern_id, size, terms, coalesce(known, 0) as known, gained, closed
from (
    select class_id, pattern_id, count_if(joins)::integer as gained, count(*)::integer as closed
    from run_edges
    join closing using (term_id)
    group by all
)
join run_patterns using (pattern_id)
left join (select class_id, pattern_id, known from pattern_counts) using (class_id, pattern_id);

merge into pattern_counts
using touched using (class_id, pattern_id)
when matched then update set known = touched.known + gained, unclaimed = unclaimed - closed
when not matched then insert values (class_id, pattern_id, size, gained, size - closed);

merge into term_sums
using (
    select class_id, term_id, sum(gain)::bigint as gain
    from (
        select class_id, unnest(terms) as term_id, pattern_weight(known + gained, size) - pattern_weight(known, size) as gain
        from touched
        where gained > 0
    )
    group by all
) as gains using (class_id, term_id)
when matched then update set total = total + gain
when not matched then insert values (class_id, term_id, gain);
