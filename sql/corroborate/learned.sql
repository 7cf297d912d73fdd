-- One row per learned term of a run. key is what it is judged by, which a stand-in may replace.
select class, key, term, key as own_key from lexicon where run = $run and place > 0 order by class, place;
