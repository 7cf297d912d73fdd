-- The engine's tables, before any term is counted.

-- One row per class.
create or replace temp table classes as
select (generate_subscripts($class_names, 1) - 1)::smallint as class_id, unnest($class_names) as class;

-- One row per term of a pattern. In order of term, so that a few terms' rows are found without a scan.
create or replace temp table run_edges as
select unnest(terms) as term_id, pattern_id, kind from run_patterns order by term_id;

-- One row per class and term that it cannot take: a member of any class, or barred from this one.
create or replace temp table closed_terms (class_id smallint, term_id integer);

-- One row per class and pattern with a closed term. known is the papers' F.
create or replace temp table pattern_counts (
    class_id smallint, pattern_id integer, size integer, known integer, rejected integer, unclaimed integer
);

-- One row per class and open pattern that ranks no lower than the class's last leader. Pools are drawn from
-- these, so that an iteration need not rank every pattern.
create or replace temp table leaders (class_id smallint, pattern_id integer, score double);

-- One row per class whose leaders have been chosen. A score of -1 lets every pattern lead.
create or replace temp table last_leaders (class_id smallint, last_score double, last_pattern_id integer);
