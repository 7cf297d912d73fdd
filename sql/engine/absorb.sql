-- Updates the patterns' counts for arriving terms: new members of a class, or terms barred from one.

-- One row per class and term that closes now.
create or replace temp table closing as
select
    classes.class_id, term_id,
    bool_or(role = 'member' and arrivals.class_id = classes.class_id) as joins,
    bool_or(role = 'rejected') as is_rejected
from arrivals
join classes on role = 'member' or arrivals.class_id = classes.class_id
anti join closed_terms on closed_terms.class_id = classes.class_id and closed_terms.term_id = arrivals.term_id
group by all;

insert into closed_terms select class_id, term_id from closing;

-- One row per class and pattern that holds such a term, with its new counts and its gain in weight.
create or replace temp table touched as
with changes as materialized (
    select class_id, pattern_id, count(*) filter (joins) as joined, count(*) filter (is_rejected) as refused, count(*) as closed
    from run_edges
    join closing using (term_id)
    group by all
)

select
    class_id, pattern_id, kind, run_patterns.size, terms, counts_row,
    coalesce(before.known, 0) + joined as now_known,
    coalesce(before.rejected, 0) + refused as now_rejected,
    coalesce(before.unclaimed, run_patterns.size) - closed as now_unclaimed,
    pattern_weight(now_known, now_rejected, run_patterns.size)
        - pattern_weight(now_known - joined, now_rejected - refused, run_patterns.size) as gain
from changes
join run_patterns using (pattern_id)
left join (
    select pattern_counts.rowid as counts_row, * from pattern_counts semi join changes using (pattern_id)
) as before using (class_id, pattern_id);

-- Apart and by row, since a merge or a join on two columns would scan the whole table.
update pattern_counts
set known = now_known, rejected = now_rejected, unclaimed = now_unclaimed
from touched
where pattern_counts.rowid = counts_row;

insert into pattern_counts
select class_id, pattern_id, size, now_known, now_rejected, now_unclaimed from touched where counts_row is null;

delete from leaders
using touched
where leaders.class_id = touched.class_id and leaders.pattern_id = touched.pattern_id;

insert into leaders
select class_id, pattern_id, rlogf(now_known, size) as score
from touched
join last_leaders using (class_id)
where now_known > 0 and now_unclaimed > 0 and (score, -pattern_id) >= (last_score, -last_pattern_id);
