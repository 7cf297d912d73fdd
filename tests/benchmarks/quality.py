"""The default method beside its rivals, printed as Markdown.

python -m tests.benchmarks.quality DATA --work FOLDER [PART...]

The work folder keeps the databases and runs: empty it when the annotator or a method has changed.
"""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from statistics import fmean

import lexdb
from lexdb.bootstrap.ensemble import KINDS
from lexdb.evaluate.evaluation import OVERALL, evaluate
from lexdb.evaluate.labels import gold_documents
from lexdb.read.terms import read_term_lists
from lexdb.resolve import resolve_terms
from tests.benchmarks import word2vec
from tests.benchmarks.arguments import PartsParser
from tests.benchmarks.tables import print_table

MUC4_SIZE, NEW_HEADS = 1500, 50
DRAWS, SEEDS_DRAWN, COMMONEST = 5, 10, 100
NARROW = {
    "METAL": "copper nickel zinc iron cobalt silver gold platinum titanium chromium",
    "POLYMER": "polyethylene polypropylene polystyrene polyester polyamide polycarbonate polyurethane "
    "polyimide polyacrylate nylon",
    "BACTERIUM": "Bacillus Streptococcus Salmonella Pseudomonas Lactobacillus Clostridium Staphylococcus "
    "Escherichia Klebsiella Listeria",
}

# Each sentence as lower-case words, with every noun phrase as one word: its key.
SENTENCES = """
with phrases as (
    select document_id, serial - first_serial as position, words, key
    from stored_phrases join stored_documents using (document_id)
    join spelling_terms using (spelling_id) join vocabulary using (term_id)
),
inner_words as (select document_id, unnest(range(position + 1, position + words)) as position from phrases)
select list(coalesce(key, lower(word)) order by position)
from tokens left join phrases using (document_id, position)
anti join inner_words using (document_id, position)
group by document_id, sentence
order by document_id, sentence
"""


@dataclass(frozen=True)
class Suite:
    name: str
    corpus: str
    seeds: str
    gold: str | None
    largest: int  # the greatest size tried in search of the best

    @property
    def sizes(self):
        return sorted(round(self.largest / 1.15**step) for step in range(32))


SMALL = Suite(
    "small", "pubmed/corpus/bc5cdr.jsonl.gz", "pubmed/seeds", "pubmed/gold/bc5cdr-dev.jsonl.gz", 4000
)
PUBMED = Suite("pubmed", "pubmed/corpus", SMALL.seeds, SMALL.gold, 20_000)
PATENTS = Suite("patents", "patents/corpus", "patents/seeds", "patents/gold/chebi.jsonl.gz", 60_000)
MUC4 = Suite("muc4", "muc4/corpus", "muc4/seeds", None, MUC4_SIZE)
TAGGED = (PUBMED, SMALL, PATENTS)


class Bench:
    def __init__(self, data, work):
        self.data, self.work = data, work
        self.database, self.gold = cache(self._database), cache(self._gold)

    def _database(self, suite):
        database = lexdb.connect(self.work / f"{suite.name}.duckdb", create=True)
        database.ingest(self.data / suite.corpus)
        return database

    def _gold(self, suite):
        return gold_documents(self.data / suite.gold)

    def run(self, suite, name, seeds=None, **options):
        options.setdefault("size", None if suite.gold else MUC4_SIZE)
        return self.database(suite).bootstrap(seeds or self.data / suite.seeds, run=name, **options)

    def scores(self, suite, source, at=None):
        """Every system's lexicon is tagged alike, with abbreviations followed."""
        return evaluate(source, self.gold(suite), at=at, abbreviations=True).to_pylist()

    def f1(self, suite, run):
        return {row["class"]: row["f1"] for row in self.scores(suite, run) if row["class"] != OVERALL}

    def new_heads(self, run):
        rows = run.list_accuracy(self.data / "muc4/reference", at=[NEW_HEADS]).to_pylist()
        return {row["class"]: row["new_head_accuracy"] for row in rows}


def best_by_class(rows):
    return {row["class"]: row for row in sorted(rows, key=lambda row: row["f1"])}


def word2vec_scores(bench, suite):
    database = bench.database(suite)
    vectors = word2vec.train([words for (words,) in database.rows(SENTENCES)], min_count=2)
    spelling = dict(database.rows("select key, term from terms"))
    seeds = read_term_lists([bench.data / suite.seeds])
    rows = []
    for name, typed in seeds.items():
        keys = [seed.key for seed in resolve_terms(database, typed)]
        nearest = [spelling[key] for key in word2vec.nearest(vectors, keys, len(vectors)) if key in spelling]
        for size in suite.sizes:
            rows.append(bench.scores(suite, {name: [*typed, *nearest[:size]]})[0] | {"size": size})
    return rows


def defaults(bench):
    rows = []
    for suite in TAGGED:
        run = bench.run(suite, "default")
        grown = bench.run(suite, "grown", size=suite.largest)
        best, sizes = best_by_class(bench.scores(suite, grown, suite.sizes)), run.sizes()
        for row in bench.scores(suite, run):
            name, scores = row["class"], [row[key] for key in ("precision", "recall", "f1", "strict_f1")]
            if name != OVERALL:
                rows.append([suite.name, name, sizes[name], *scores, best[name]["size"], best[name]["f1"]])
            elif len(sizes) > 1:
                rows.append([suite.name, "both", sum(sizes.values()), *scores, None, None])
    header = ["Suite", "Class", "Stops at", "P", "R", "F1", "Exact F1", "Best size", "F1 there"]
    print_table("Default settings", header, rows)


def rivals(bench):
    rows = []
    for suite in (PUBMED, PATENTS):
        columns = [best_by_class(word2vec_scores(bench, suite))]
        for method in ("basilisk-g", "basilisk-c"):
            run = bench.run(suite, method, method=method, size=suite.largest, growth=0.005)
            columns.append(best_by_class(bench.scores(suite, run, suite.sizes)))
        for name, f1 in bench.f1(suite, bench.run(suite, "default")).items():
            cells = [f"{best[name]['f1']:.3f} ({best[name]['size']:,})" for best in columns]
            rows.append([f"{suite.name} {name}", *cells, f1])
    header = ["Class", "word2vec", "Basilisk-G", "Basilisk-C", "Ensemble, own stop"]
    print_table("F1 of each rival at its best size", header, rows)
    scores = {
        method: bench.new_heads(bench.run(MUC4, method, method=method))
        for method in ("basilisk-g", "basilisk-c", "ensemble")
    }
    rows = [[method, *by_class.values()] for method, by_class in scores.items()]
    print_table(f"muc4: accuracy of the first {NEW_HEADS} new heads", ["Method", *scores["ensemble"]], rows)


def ablation(bench):
    """At the best size, so that the stopping rule has no part in it."""
    rows = []
    for setting in (None, *KINDS, "specificity"):
        name, settings = (f"no-{setting}", {setting: 0}) if setting else ("grown", {})
        cells = {}
        for suite in (PUBMED, PATENTS):
            run = bench.run(suite, name, size=suite.largest, settings=settings)
            best = best_by_class(bench.scores(suite, run, suite.sizes))
            cells |= {name: best[name]["f1"] for name in run.classes}
        cells["muc4"] = bench.new_heads(bench.run(MUC4, name, settings=settings))[OVERALL]
        rows.append([setting or "(nothing)", *cells.values()])
    print_table("Ablation", ["Without", *cells], rows)


def draws(bench):
    mentions = defaultdict(Counter)
    for document in gold_documents(bench.data / "pubmed/gold/bc5cdr-train.jsonl.gz"):
        for start, end, label in document.spans:
            mentions[label.upper()][document.text[start:end].lower()] += 1
    common = {name: [term for term, _ in counts.most_common(COMMONEST)] for name, counts in mentions.items()}
    rows = []
    for suite in (PUBMED, SMALL):
        scores = defaultdict(list)
        for draw in range(DRAWS):
            chance = random.Random(draw)
            seeds = {name: chance.sample(common[name], SEEDS_DRAWN) for name in sorted(common)}
            for name, f1 in bench.f1(suite, bench.run(suite, f"draw-{draw}", seeds)).items():
                scores[name].append(f1)
        for name, drawn in scores.items():
            alone = bench.run(suite, f"{name}-alone", bench.data / suite.seeds / f"{name}.txt")
            rows.append([suite.name, name, fmean(drawn), min(drawn), bench.f1(suite, alone)[name]])
    header = ["Suite", "Class", f"Mean of {DRAWS} draws", "Worst draw", "Given seeds, class alone"]
    print_table("Other seeds", header, rows)


def diseases(bench):
    """The patents have no gold for diseases, so this prints terms to be judged."""
    seeds = [bench.data / PATENTS.seeds, f"DISEASE={bench.data / 'patents/DISEASE-seeds.txt'}"]
    run = bench.run(PATENTS, "with-diseases", seeds)
    print_sample(run, "DISEASE", 100)


def narrow(bench):
    """Classes that are one part of a broad one, and have no gold either."""
    for name, seeds in NARROW.items():
        print_sample(bench.run(PATENTS, name, {name: seeds.split()}), name, 50)


def print_sample(run, name, size):
    learned = [row["term"] for row in run.lexicon(name).to_pylist() if row["origin"] == "learned"]
    print(f"### {name}: {size} of {len(learned):,}\n\n{'; '.join(random.Random(0).sample(learned, size))}\n")


PARTS = {part.__name__: part for part in (defaults, rivals, ablation, draws, diseases, narrow)}


def main():
    arguments = PartsParser(__doc__, PARTS).parse()
    bench = Bench(arguments.data, arguments.work)
    for name in arguments.parts:
        PARTS[name](bench)


if __name__ == "__main__":
    main()
