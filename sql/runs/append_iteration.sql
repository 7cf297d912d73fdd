-- Records one iteration of a run.
insert into stored_lexicon
select $run, class, key, term, $iteration, place, score from learned;

insert into stored_iterations
select $run, class, $iteration, added, first_place, mean_score, coherence, seed_evidence, $seconds,
    list_transform(best_pattern_ids, lambda id: if(id < 0, -1 - id, (getvariable('pattern_set')::bigint << 32) + id)), null
from steps;
