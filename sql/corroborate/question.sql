-- One row per key to judge for a class, and per anchor (a seed or the hypernym) to judge it against.
select class, key, min(term) as term, false as is_anchor from judged group by all
union all
select class, key, term, true from anchors
order by all;
