-- One row per seed of a run, or of a stable sample of so many a class that favours those in the corpus.
select class, key, term
from lexicon
where run = $run and place = 0
qualify $most::bigint is null or row_number() over (partition by class order by frequency = 0, md5(key)) <= $most
order by class, key;
