-- The public names for runs and decisions.

-- The corpus's usual spelling of a listed term. One of up to two characters stays as listed: "Mg" is not "mg".
create macro shown_spelling(listed, usual) as
    case when length(listed) <= 2 then listed else coalesce(usual, listed) end;

create view decisions as
select class, shown_spelling(stored_decisions.term, vocabulary.term) as term, decision, decided_at, key
from stored_decisions
left join vocabulary using (key);
comment on view decisions is 'One row per term accepted into, or rejected from, a class. They apply to every run.';

-- One row per term of a run with the decisions laid over it, those beyond the class's size included.
create view run_members as
with accepted as (
    select run, class, key, term
    from stored_decisions
    join run_classes using (class)
    where decision = 'accepted'
),

standing as (
    select stored_lexicon.*, place <= kept as is_kept
    from stored_lexicon
    join run_classes using (run, class)
    anti join (from stored_decisions where decision = 'rejected') using (class, key)
    anti join accepted
        on accepted.run = stored_lexicon.run and accepted.key = stored_lexicon.key
        and (accepted.class <> stored_lexicon.class or place > kept)
)

select
    run, class, key, coalesce(accepted.term, standing.term) as term,
    coalesce(iteration, 0) as iteration, place, score,
    case when place = 0 then 'seed' when accepted.term is not null then 'accepted' else 'learned' end as origin,
    coalesce(is_kept, true) as is_kept
from standing
full join accepted using (run, class, key);

create view lexicon as
select
    run, class, shown_spelling(run_members.term, vocabulary.term) as term, iteration,
    (row_number() over (partition by run, class order by coalesce(place, 0), origin desc, key))::integer as rank,
    score, origin, coalesce(frequency, 0) as frequency, key, place
from run_members
left join vocabulary using (key)
where is_kept;
comment on view lexicon is
    'One row per term of a run, with decisions applied. rank counts from 1: seeds, accepted additions, then learned terms. place numbers the learned terms alone.';

create view iterations as
select run, iteration, class, least(added, kept - first_place + 1) as added, seconds, mean_score, coherence,
    1 - coherence / first(coherence ignore nulls) over (partition by run, class order by iteration) as drift,
    best_patterns
from stored_iterations
join run_classes using (run, class)
where first_place <= kept;
comment on view iterations is
    'One row per iteration and class of a run. coherence is how well its terms fit the class''s core; drift is the share of the first iteration''s coherence that has been lost.';

create view runs as
with classes as (
    select
        run,
        list(class order by class) as classes,
        string_agg(class || ': ' || stop_reason, '; ' order by class) as stop_reason
    from run_classes
    group by run
),

sizes as (
    select run, count(*) filter (place = 0) as seeds, count(*) filter (place > 0) as learned
    from run_members
    where is_kept
    group by run
),

effort as (
    select run, count(*) as iterations, sum(seconds) as seconds
    from (select distinct run, iteration, seconds from iterations)
    group by run
)

select
    run, method, classes, coalesce(seeds, 0) as seeds, coalesce(learned, 0) as learned,
    coalesce(iterations, 0) as iterations, coalesce(seconds, 0) as seconds, stop_reason, settings, parent, created_at,
    worked_on = max(worked_on) over () as is_current
from stored_runs
left join classes using (run)
left join sizes using (run)
left join effort using (run);
comment on view runs is 'One row per run: a named lexicon with its method and settings.';

create view mentions as
select run, document_id, start_char, end_char, class, term
from stored_mentions;
comment on view mentions is 'One row per span stored by tag --store.';
