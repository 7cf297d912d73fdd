"""Prints the Markdown tables of docs/corroboration.md.

python -m tests.benchmarks.corroboration DATA [--work FOLDER]
"""

import argparse
import shutil
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import lexdb
from lexdb.corroborate.reranking import rerank
from lexdb.evaluate.evaluation import OVERALL, evaluate
from lexdb.evaluate.word_lists import list_accuracy
from tests.benchmarks.tables import print_table

SIZE = 300
TOPS = (25, 50, 75, 100, SIZE)
THRESHOLDS = (-12, -13, -14)
EVERY = 5
CLASSES = ("BUILDING", "HUMAN", "LOCATION", "WEAPON")
SCORES = {"Hy": "hypernym", "Av": "avg-seed", "Md": "median-seed", "Mx": "max-seed"}
HYPERNYMS = {"HUMAN": "person"}
LEARNERS = {
    "Basilisk-LS": "basilisk-ls",
    "Basilisk-G": "basilisk-g",
    "Basilisk-C": "basilisk-c",
    "Ensemble": "ensemble",
}
CORPORA = {
    "muc4": "muc4/corpus",
    "muc4-parsed": "muc4/corpus",
    "wikipedia": "wikipedia/corpus",
    "pubmed": "pubmed/corpus",
    "small": "pubmed/corpus/bc5cdr.jsonl.gz",
}


class Bench:
    """Ingested corpora are kept in `work`. Runs are made in copies, so each call learns them anew."""

    def __init__(self, data, work, scratch):
        self.data, self.work, self.scratch = data, work, scratch
        self.database, self.accuracy = cache(self._copy), cache(self._accuracy)

    def ingested(self, name):
        path = self.work / f"{name}.duckdb"
        if not path.exists():
            parsing = {
                "annotator": "stanza",
                "stanza_dir": self.data / "stanza-tiny",
                "parse": True,
                "workers": 1,
            }
            with lexdb.connect(self.scratch / "draft.duckdb", create=True) as draft:
                draft.ingest(self.data / CORPORA[name], **(parsing if name.endswith("parsed") else {}))
            shutil.move(draft.path, path)
        return path

    def muc4_run(self, method, *, seeds="muc4/seeds", **options):
        if method == "basilisk-ls":  # as on the slides, its terms are head nouns
            database, options = self.database("muc4-parsed"), {"settings": {"head_nouns": True}, **options}
        else:
            database = self.database("muc4")
        return database.bootstrap(self.data / seeds, method=method, size=SIZE, **options)

    def reranked(self, run, by="max-seed", **options):
        options = {"reference": self.ingested("wikipedia"), **options}
        return rerank(run, by=by, hypernyms=HYPERNYMS if by == "hypernym" else None, **options)

    def _copy(self, name):
        return lexdb.connect(shutil.copy(self.ingested(name), self.scratch / f"copy-{name}.duckdb"))

    def _accuracy(self, run):
        rows = list_accuracy(run, self.data / "muc4/reference", at=TOPS).to_pylist()
        return {(row["class"], row["top"]): row for row in rows}


def share(value):
    return "" if value is None else f"{value:.2f}".removeprefix("0")


def ranking_by_class(bench):
    rows = []
    for name in ("Basilisk-LS", "Basilisk-G"):
        run = bench.muc4_run(LEARNERS[name])
        orders = [
            bench.accuracy(each) for each in (run, *(bench.reranked(run, by) for by in SCORES.values()))
        ]
        for top in TOPS:
            shown = orders if top < SIZE else orders[:1]
            cells = [" ".join(share(order[column, top]["accuracy"]) for order in shown) for column in CLASSES]
            rows.append([name, top, *cells])
    print_table(f"Ranking; each cell is Ba {' '.join(SCORES)}", ["Learner", "N", *CLASSES], rows)


def ranking_means(bench):
    rows = []
    for name, method in LEARNERS.items():
        run = bench.muc4_run(method)
        orders = [
            run,
            *(bench.reranked(run, by) for by in SCORES.values()),
            bench.reranked(run, smooth=False),
            bench.reranked(run, reference=None),
        ]
        for label, column in (("terms", "accuracy"), ("new heads", "new_head_accuracy")):
            rows.append([name, label, *(share(bench.accuracy(each)[OVERALL, 25][column]) for each in orders)])
    print_table(
        "Mean accuracy", ["Learner", "Top 25", "Ba", *SCORES, "Mx, `--no-smooth`", "Mx, own corpus"], rows
    )


def classes_alone(bench):
    bench.ingested("wikipedia")  # before the clock starts
    rows = []
    for name in CLASSES:
        run = bench.muc4_run("basilisk-g", seeds=f"muc4/seeds/{name}.txt")
        started = time.perf_counter()
        reranked = bench.reranked(run)
        seconds = time.perf_counter() - started
        rows.append([*(bench.accuracy(each)[name, 25]["accuracy"] for each in (run, reranked)), seconds])
    rows.append([sum(column) / len(rows) for column in zip(*rows, strict=True)])
    print_table(
        "Basilisk-G, one class a run: top 25",
        ["Class", "Ba", "Mx", "Seconds"],
        [
            [name, *map(share, row[:2]), f"{row[2]:.1f}"]
            for name, row in zip((*CLASSES, "Mean"), rows, strict=True)
        ],
    )


def filtering(bench):
    rows = []
    for name in ("Basilisk-LS", "Basilisk-G"):
        for threshold in THRESHOLDS:
            kept = bench.accuracy(bench.reranked(bench.muc4_run(LEARNERS[name]), threshold=threshold))
            tallies = [kept[column, SIZE] for column in CLASSES]
            rows.append(
                [name, threshold, *(f"{share(t['accuracy'])} ({t['right']}/{t['terms']})" for t in tallies)]
            )
    print_table("Filtering by Mx", ["Learner", "Threshold", *CLASSES], rows)


def vettings(bench):
    return {
        "none": {},
        "own corpus": {"corroborate_every": EVERY},
        "Wikipedia": {"corroborate_every": EVERY, "reference": bench.ingested("wikipedia")},
    }


def vetting_on_muc4(bench):
    rows = []
    for name, method in LEARNERS.items():
        for reference, options in vettings(bench).items():
            means = bench.accuracy(bench.muc4_run(method, **options))
            shares = [means[OVERALL, top]["accuracy"] for top in (25, 100, SIZE)]
            rows.append([name, reference, *map(share, [*shares, means[OVERALL, 50]["new_head_accuracy"]])])
    print_table(f"Vetting every {EVERY}", ["Learner", "Vetted in", "25", "100", SIZE, "50 new heads"], rows)


def vetting_on_abstracts(bench):
    rows = []
    choices = vettings(bench) | {
        "PubMed": {"corroborate_every": EVERY, "reference": bench.ingested("pubmed")}
    }
    for name, method in LEARNERS.items():
        if method != "basilisk-ls":
            rows.append([name])
            for options in choices.values():
                run = bench.database("small").bootstrap(
                    bench.data / "pubmed/seeds", method=method, size=SIZE, **options
                )
                scores = evaluate(run, bench.data / "pubmed/gold/bc5cdr-dev.jsonl.gz").to_pylist()
                rows[-1] += [share(row["f1"]) for row in scores if row["class"] == OVERALL]
    print_table("Span F1 on BC5CDR's development set, by where vetted", ["Learner", *choices], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, help="keeps the ingested corpora for the next time")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        work = arguments.work or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        bench = Bench(arguments.data, work, Path(scratch))
        classes_alone(bench)
        for tables in (ranking_by_class, ranking_means, filtering, vetting_on_muc4, vetting_on_abstracts):
            tables(bench)


if __name__ == "__main__":
    main()
