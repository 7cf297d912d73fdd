"""Plays a reviewer from the bc5cdr-train labels, and scores the outcome on bc5cdr-dev.

python -m tests.benchmarks.review DATA [--database FILE]
python -m tests.benchmarks.review DATA --time FILE

A database with the pubmed suite and a finished run saves making them. With --time, the commands are timed
instead, on a database with the patents suite and a run. Either file is copied, never changed.
"""

import argparse
import os
import random
import shlex
import shutil
import subprocess
import sys
import time
import timeit
from collections import Counter, defaultdict
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pexpect
import pyarrow as pa

import lexdb
from lexdb.evaluate.labels import gold_documents
from lexdb.tag.keyed_text import key_text
from lexdb.tag.trie import Trie

DECISIONS = 100  # a class
RANDOM_TRIALS = 3


class Reviewer:
    """Accepts a term if half or more of its uses in the labelled text are exactly a span of the class.

    Uses inside a longer span say nothing, and a term with no other uses is skipped.
    """

    def __init__(self, gold):
        documents = gold_documents(gold)
        self.text = key_text([document.text for document in documents], False)
        self.spans = [document.spans for document in documents]

    def verdicts(self, class_name, keys):
        text, trie = self.text, Trie(pa.array(keys, pa.string()))
        words = trie.word_ids(text.inner_keys), trie.word_ids(text.last_keys)
        votes = defaultdict(Counter)
        for first, last, row in trie.search(*words, text.form, text.opens_sentence).T.tolist():
            start, end = text.start[first], text.end[last]
            around = [
                span for span in self.spans[text.document[first]] if span[0] <= start and end <= span[1]
            ]
            if not around:
                votes[row][False] += 1
            for span_start, span_end, label in around:
                if (span_start, span_end) == (start, end):
                    votes[row][label.upper() == class_name] += 1
        return {row: votes[row][True] >= votes[row][False] for row in sorted(votes)}


def by_review(run, reviewer, class_name):
    """Answer what a sitting asks. Yields whether each decision changed the lexicon."""
    sitting = run.review(class_name, limit=5 * DECISIONS)
    while question := sitting.current:
        verdict = reviewer.verdicts(class_name, [question.key]).get(0)
        sitting.answer({True: "accepted", False: "rejected", None: "undecided"}[verdict])
        if verdict is not None:
            yield verdict == (question.status == "candidate")


def at_random(run, reviewer, class_name, seed):
    rows = [row for row in run.keyed_lexicon(class_name).to_pylist() if row["iteration"]]
    random.Random(seed).shuffle(rows)
    for row, verdict in reviewer.verdicts(class_name, [row["key"] for row in rows]).items():
        (run.store.accept if verdict else run.store.reject)([rows[row]["term"]], class_name=class_name)
        yield not verdict


def play(run, reviewer, order):
    """Make the decisions, and count those that changed the lexicon."""
    changes = [each for name in run.classes for each in islice(order(run, reviewer, name), DECISIONS)]
    assert len(changes) == DECISIONS * len(run.classes), "too few terms could be judged"
    return sum(changes)


def follow(advice, run):
    """What `review` prints at its end."""
    if advice.rewind_to is not None:
        run.rewind(to=advice.rewind_to)
    run.store.bootstrap(size=advice.sizes or None)


def show(decisions, then, run, gold, changes=""):
    """Print a row of the table, and return the overall F1."""
    scores = {row["class"]: row["f1"] for row in run.evaluate(gold).to_pylist()}
    sizes = " / ".join(f"{size:,}" for size in run.sizes().values())
    cells = [decisions, str(changes), then, sizes, *(f"{f1:.3f}" for f1 in scores.values())]
    print(f"| {' | '.join(cells)} |", flush=True)
    return scores["overall"]


def time_commands(database, seeds):
    """Whole commands, from start to exit, and then each key of a sitting until its next question shows."""
    lexdb_command = [sys.executable, "-m", "lexdb"]
    for name, *arguments in (
        ("explain", "water"),
        ("explain", "borax"),
        ("explain", "composition"),
        ("suggest",),
        ("suggest", "--seeds", seeds),
        ("search", "--class", "SUBSTANCE"),
        ("search", "--class", "SUBSTANCE", "--by", "sentence"),
    ):
        run = partial(
            subprocess.run, [*lexdb_command, name, database, *arguments], capture_output=True, check=True
        )
        cpu = sum(os.times()[2:4])
        seconds = median(timeit.repeat(run, number=1, repeat=3))
        print(
            f"{name} {' '.join(arguments)}: {seconds:.2f} s ({(sum(os.times()[2:4]) - cpu) / 3:.2f} s of CPU)"
        )
    started = time.perf_counter()
    with pexpect.spawn(shlex.join([*lexdb_command, "review", database]), timeout=300) as child:
        child.delaybeforesend = None
        child.expect_exact("[a]ccept")
        print(f"review: first question after {time.perf_counter() - started:.1f} s")
        keys = [
            timeit.timeit(lambda key=key: (child.send(key), child.expect_exact("[a]ccept")), number=1)
            for key in "arsau" * 40
        ]
    print(f"review: {len(keys)} keys, median {1000 * median(keys):.0f} ms, slowest {1000 * max(keys):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--database", type=Path)
    parser.add_argument("--time", type=Path)
    arguments = parser.parse_args()
    if arguments.time:
        with TemporaryDirectory() as folder:
            time_commands(shutil.copy(arguments.time, folder), str(arguments.data / "patents/seeds"))
        return
    suite = arguments.data / "pubmed"
    reviewer, dev = Reviewer(suite / "gold/bc5cdr-train.jsonl.gz"), suite / "gold/bc5cdr-dev.jsonl.gz"
    orders = {"`review`": by_review}
    orders |= {f"random {seed + 1}": partial(at_random, seed=seed) for seed in range(RANDOM_TRIALS)}
    with TemporaryDirectory() as folder:
        base = arguments.database or Path(folder, "base.duckdb")
        if not arguments.database:
            with lexdb.connect(base, create=True) as database:
                database.ingest(suite / "corpus")
                database.bootstrap(suite / "seeds")

        def fresh_copy():
            return lexdb.connect(shutil.copy(base, Path(folder, "trial.duckdb")))

        print("| Decisions | Changes | Then | Terms | CHEMICAL | DISEASE | Overall |\n" + "|---" * 7 + "|")
        with fresh_copy() as database:
            before = show("none", "", database.run(), dev)
        gains, advice = {}, {}
        for name, order in orders.items():
            with fresh_copy() as database:
                run = database.run()
                changes = play(run, reviewer, order)
                show(name, "", run, dev, changes)
                advice[name] = run.advised_sizes()
                follow(advice[name], run)
                gains[name] = show(name, "as advised", run, dev, changes) - before
        with fresh_copy() as database:
            play(database.run(), reviewer, by_review)
            show("`review`", "plain `bootstrap`", database.bootstrap(), dev)
        with fresh_copy() as database:
            follow(advice["`review`"], database.run())
            show("none", "as advised after `review`", database.run(), dev)
    print("\nGain in F1: " + ", ".join(f"{name} {gain:+.3f}" for name, gain in gains.items()))
    gain = gains.pop("`review`")
    if gain < 0.03 or gain <= max(gains.values()):
        raise SystemExit("Missed: review should add .03 or more, and beat every random order.")


if __name__ == "__main__":
    main()
