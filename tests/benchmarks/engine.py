"""Basilisk-C on a generated database of the size of Ziering et al.'s, printed as Markdown.

python -m tests.benchmarks.engine --work FOLDER [--sets N]
"""

import argparse
import shutil
import time
from pathlib import Path
from statistics import fmean

import numpy as np
import pyarrow as pa

import lexdb
from lexdb.bootstrap.basilisk import FIRST_POOL

PAPER_SETS, PAPER_TERMS, MEAN_LENGTH = 9_700_000, 400_000, 4.6
SETS_PER_TERM = 2
SEEDS = {"CLASS": [f"term{rank}" for rank in range(100, 1100, 100)]}

FROM_SCRATCH = """
with lexicon as (select term_id from members),
counts as materialized (
    select pattern_id, count(*) as known from pairs semi join lexicon using (term_id) group by pattern_id
),
pool as (
    select pattern_id from counts join set_sizes using (pattern_id) where known < size
    order by round(known / size * log2(known), 9) desc, pattern_id limit $pool
),
candidates as (
    select distinct term_id from pairs semi join pool using (pattern_id) anti join lexicon using (term_id)
)
select term_id
from pairs semi join candidates using (term_id) left join counts using (pattern_id)
group by term_id
order by round(avg(log2(coalesce(known, 0) + 1)), 7) desc, term_id
limit 5
"""


def generate(path, sets):
    """Sets of geometric length, whose terms are drawn by Zipf's law."""
    chance, terms = np.random.default_rng(0), sets // SETS_PER_TERM
    # A little longer than the paper's, since a term drawn twice counts once.
    lengths = 1 + chance.geometric(1 / (MEAN_LENGTH - 0.92), sets)
    drawn = (np.exp(chance.random(lengths.sum()) * np.log(terms + 1)) - 1).astype(np.int32)
    lists = pa.ListArray.from_arrays(np.append(0, lengths.cumsum()).astype(np.int32), drawn)
    with lexdb.connect(path, create=True) as database:
        database.connection.register("drawn", pa.table({"terms": lists}))
        database.connection.register(
            "uses", pa.table({"id": np.arange(terms), "n": np.bincount(drawn, minlength=terms)})
        )
        database.rows("insert into vocabulary select id, 'term' || id, 'term' || id, n, n, n, true from uses")
        database.rows(
            "insert into coordination_sets select row_number() over (order by terms) - 1, terms, 1 "
            "from (select list_sort(list_distinct(terms)) as terms from drawn) where len(terms) > 1"
        )


def seconds_from_scratch(database, run, iterations):
    """The mean for one query that knows only the lexicon. It must pick what the engine picked."""
    database.rows(
        "create temp table pairs as "
        "select coordination_id as pattern_id, unnest(terms) as term_id from coordination_sets"
    )
    database.rows(
        "create temp table set_sizes as select coordination_id as pattern_id, size from coordinations"
    )
    terms = "select term_id from lexicon join vocabulary using (key) where run = ? and iteration"
    seconds = []
    for iteration in iterations:
        database.rows(f"create or replace temp table members as {terms} <= ?", run.name, iteration)
        started = time.perf_counter()
        picked = database.connection.execute(FROM_SCRATCH, {"pool": FIRST_POOL + iteration}).fetchall()
        seconds.append(time.perf_counter() - started)
        if picked != database.rows(f"{terms} = ? order by rank", run.name, iteration + 1):
            raise SystemExit(f"The engine picked other terms in iteration {iteration + 1}.")
    return fmean(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--sets", type=int, default=PAPER_SETS)
    parser.add_argument("--iterations", type=int, default=1000, help="of the paper's schedule")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    original, copy = arguments.work / f"sets-{arguments.sets}.duckdb", arguments.work / "engine.duckdb"
    if not original.exists():
        generate(copy, arguments.sets)
        copy.rename(original)

    with lexdb.connect(shutil.copy(original, copy)) as database:
        sets, length = database.rows("select count(*), avg(size) from coordinations")[0]
        print(f"{sets:,} sets of mean length {length:.2f}.\n\n| Measure | Result |\n|---|---|")
        reported = []
        run = database.bootstrap(
            SEEDS,
            method="basilisk-c",
            iterations=arguments.iterations,
            progress=lambda event: reported.append(time.perf_counter()),
        )
        ours = (reported[-1] - reported[-arguments.iterations]) / (arguments.iterations - 1)
        sampled = range(arguments.iterations // 20, arguments.iterations, arguments.iterations // 10)
        theirs = seconds_from_scratch(database, run, sampled)
    print(f"| An iteration, mean of {arguments.iterations:,}, commit included | {ours * 1000:.0f} ms |")
    print(f"| The same picks from scratch | {theirs * 1000:.0f} ms, {theirs / ours:.1f} times as long |")

    size = PAPER_TERMS * arguments.sets // PAPER_SETS
    started = time.perf_counter()
    with lexdb.connect(shutil.copy(original, copy)) as database:
        run = database.bootstrap(SEEDS, method="basilisk-c", size=size, growth=0.02)
        learned = run.sizes()["CLASS"]
    print(
        f"| {learned:,} terms with `--growth 0.02`, set-up included | {time.perf_counter() - started:.0f} s |"
    )
    copy.unlink()


if __name__ == "__main__":
    main()
