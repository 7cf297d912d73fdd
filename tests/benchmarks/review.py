"""Plays a reviewer from the bc5cdr-train labels, and scores the outcome on bc5cdr-dev.

python -m tests.benchmarks.review DATA [--database FILE]

A database with the pubmed suite and a finished run saves making them; it is copied, never changed.
"""

import argparse
import random
import shutil
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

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


def play(run, reviewer, queues):
    """Make the decisions, and say how many of them changed the lexicon."""
    changes = 0
    for class_name, rows in queues.items():
        verdicts = list(reviewer.verdicts(class_name, [row["key"] for row in rows]).items())[:DECISIONS]
        assert len(verdicts) == DECISIONS, f"only {len(verdicts)} terms of {class_name} could be judged"
        changes += sum(verdict == (rows[row].get("status") == "candidate") for row, verdict in verdicts)
        for decide, wanted in ((run.store.accept, True), (run.store.reject, False)):
            decide(
                [rows[row]["term"] for row, verdict in verdicts if verdict == wanted], class_name=class_name
            )
    return changes


def in_review_order(run):
    return {name: run.review_queue(name, limit=5000).to_pylist() for name in run.classes}


def at_random(run, seed):
    queues = {
        name: [row for row in run.keyed_lexicon(name).to_pylist() if row["iteration"]] for name in run.classes
    }
    for rows in queues.values():
        random.Random(seed).shuffle(rows)
    return queues


def show(decisions, then, run, gold, changes=0):
    """Print a row of the table, and return the overall F1."""
    scores = {row["class"]: row["f1"] for row in run.evaluate(gold).to_pylist()}
    sizes = " / ".join(f"{size:,}" for size in run.sizes().values())
    cells = [decisions, str(changes), then, sizes, *(f"{f1:.3f}" for f1 in scores.values())]
    print(f"| {' | '.join(cells)} |", flush=True)
    return scores["overall"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--database", type=Path)
    arguments = parser.parse_args()
    suite = arguments.data / "pubmed"
    reviewer, dev = Reviewer(suite / "gold/bc5cdr-train.jsonl.gz"), suite / "gold/bc5cdr-dev.jsonl.gz"
    orders = {"`review`": in_review_order}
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
                changes = play(run, reviewer, order(run))
                show(name, "", run, dev, changes)
                advice[name] = run.advised_sizes()
                database.bootstrap(size=advice[name] or None)
                gains[name] = show(name, "the advised `bootstrap`", run, dev, changes) - before
        with fresh_copy() as database:
            show(
                "none",
                "the sizes advised after `review`",
                database.bootstrap(size=advice["`review`"] or None),
                dev,
            )
    print("\nGain in F1: " + ", ".join(f"{name} {gain:+.3f}" for name, gain in gains.items()))
    gain = gains.pop("`review`")
    if gain < 0.03 or gain <= max(gains.values()):
        raise SystemExit("Missed: review should add .03 or more, and beat every random order.")


if __name__ == "__main__":
    main()
