"""The experiments of Ziering et al. (2013) on our suites, printed as Markdown.

python -m tests.benchmarks.paper DATA --work FOLDER [PART...]

Classes are learned one at a time and tagged by lookup alone. Sizes count learned terms, without seeds.
The work folder keeps databases and runs: empty it when the annotator or the engine has changed.
"""

import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from html import escape
from math import log
from pathlib import Path

import lexdb
from lexdb.derive import derive
from lexdb.evaluate.comparison import compare
from lexdb.evaluate.evaluation import evaluate
from lexdb.evaluate.scores import MEASURES
from lexdb.evaluate.word_lists import list_accuracy
from tests.benchmarks.arguments import PartsParser
from tests.benchmarks.tables import print_table

GOLD = {"patents": "chebi", "pubmed": "bc5cdr-dev"}
GOLD_TEXT = {"patents": "chebi.jsonl.gz", "pubmed": "bc5cdr.jsonl.gz"}
SCORES = ["P", "R", "F1"]
FIGURE_SIZES = [500, 1000, 1250, 2000, 3000, 5000, 10_000, 15_000, 20_000, 40_000, 100_000, 200_000, 400_000]


@dataclass(frozen=True)
class Task:
    title: str
    suite: str
    seeds: str
    class_name: str
    size: int  # for the tables of one size: the paper's for substances, and less for a smaller corpus


TASKS = [
    Task("SUBSTANCE, 10 seeds", "patents", "seeds", "SUBSTANCE", 20_000),
    Task("SUBSTANCE, WordNet seeds", "patents", "seeds-large", "SUBSTANCE", 20_000),
    Task("CHEMICAL", "pubmed", "seeds", "CHEMICAL", 2000),
    Task("DISEASE", "pubmed", "seeds", "DISEASE", 2000),
]
LOCATIONS = Task("LOCATION", "wikipedia", "seeds", "LOCATION", 5000)


class Laboratory:
    """The databases and runs in the work folder, each made when first asked for."""

    def __init__(self, arguments):
        self.arguments = arguments
        self.data = arguments.data

    def capped(self, sizes):
        return sorted({min(size, self.arguments.max_size) for size in sizes})

    def gold(self, task):
        return self.data / task.suite / "gold" / f"{GOLD[task.suite]}.jsonl.gz"

    @contextmanager
    def corpus(self, suite, *, parsed=False):
        """The gold documents' text comes first, so that a corpus that is cut short still has it."""
        limit, seconds = self.arguments.limit, self.arguments.parse_seconds
        name = suite + (f"-parsed-{seconds}s" if parsed else "") + (f"-first-{limit}" if limit else "")
        files = sorted((self.data / suite / "corpus").iterdir())
        files.sort(key=lambda file: file.name != GOLD_TEXT.get(suite))
        finished = self.arguments.work / f"{name}.ingested"
        with lexdb.connect(self.arguments.work / f"{name}.duckdb", create=True) as database:
            if not finished.exists():
                with suppress(OutOfTime):
                    database.ingest(files, limit=limit, **(self._parsing(seconds) if parsed else {}))
                finished.touch()
            derive(database)  # an ingest that ran out of time has not
            yield database

    def _parsing(self, seconds):
        deadline = time.monotonic() + seconds

        def watch(progress):
            if time.monotonic() > deadline and not progress.is_deriving:
                raise OutOfTime

        return {
            "annotator": "stanza",
            "stanza_dir": self.data / "stanza-tiny",
            "parse": True,
            "progress": watch,
        }

    def run(self, database, task, method, size, **settings):
        growth = self.arguments.growth
        name = "-".join(
            map(str, [task.class_name, task.seeds, method, growth, *settings, *settings.values()])
        )
        seeds = self.data / task.suite / task.seeds / f"{task.class_name}.txt"
        size = min(size, self.arguments.max_size)
        return database.bootstrap(seeds, run=name, method=method, size=size, growth=growth, settings=settings)

    def scores(self, run, task, size):
        """Learned terms, precision, recall and F1 at a size. Another table may have grown the run further."""
        size = min(size, run.sizes()[task.class_name])
        rows = evaluate(run, self.gold(task), at=[size], abbreviations=False).to_pylist()
        return [size, *(rows[-1][measure] for measure in MEASURES)]


class OutOfTime(Exception):
    pass


def table_1(laboratory):
    sizes = laboratory.capped(map(int, laboratory.arguments.sizes.split(",")))
    for task in TASKS:
        with laboratory.corpus(task.suite) as database:
            runs = [
                laboratory.run(database, task, method, sizes[-1]) for method in ("basilisk-g", "basilisk-c")
            ]
            scores = compare(database, laboratory.gold(task), *runs, at=sizes, abbreviations=False)
            reached = [run.sizes()[task.class_name] for run in runs]
        columns = [f"{measure}_{side}" for measure in MEASURES for side in "ab"]
        rows = [
            [row["size"] or "seeds", *(f"{row[column]:.3f}{row[f'{column}_marks']}" for column in columns)]
            for row in scores.to_pylist()
            if row["class"] == task.class_name
        ]
        header = ["Size", *(f"{score} B-{method}" for score in SCORES for method in "GC")]
        print_table(f"Table 1: {task.title}", header, rows)
        for method, count in zip("GC", reached, strict=True):
            if count < sizes[-1]:
                print(f"Basilisk-{method} ran out of candidates at {count:,} terms.\n")
    print("Significantly higher (p < .05): \\* than the size above, † than the other method.\n")


def table_2(laboratory):
    systems = [
        ("Basilisk-LS, head nouns", "basilisk-ls", {"head_nouns": True}),
        ("Basilisk-LS, multiword terms", "basilisk-ls", {}),
        ("Basilisk-G", "basilisk-g", {}),
        ("Basilisk-C", "basilisk-c", {}),
    ]
    size = laboratory.arguments.parsed_size
    with laboratory.corpus("patents", parsed=True) as database:
        rows = [
            [
                task.title,
                name,
                *laboratory.scores(laboratory.run(database, task, method, size, **settings), task, size),
            ]
            for task in TASKS[:2]
            for name, method, settings in systems
        ]
        tokens = database.value("select sum(token_count) from documents")
    print_table(f"Table 2: {tokens:,} parsed tokens of patents", ["Class", "System", "Size", *SCORES], rows)


def table_3(laboratory):
    rows = []
    for task in TASKS:
        with laboratory.corpus(task.suite) as database:
            for lengths, settings in (("2 to ∞", {}), ("2 to 5", {"max_length": 5})):
                run = laboratory.run(database, task, "basilisk-c", task.size, **settings)
                rows.append([task.title, lengths, *laboratory.scores(run, task, task.size)])
    print_table("Table 3: Basilisk-C by coordination length", ["Class", "Lengths", "Size", *SCORES], rows)


def table_4(laboratory):
    """The paper looks after 1,000 and 6,000 iterations of five terms."""
    rows = []
    for task in TASKS:
        sizes = laboratory.capped([task.size // 4, task.size * 3 // 2])
        with laboratory.corpus(task.suite) as database:
            steps = laboratory.run(database, task, "basilisk-g", sizes[-1]).iterations().to_pylist()
        learned = 0
        for step in steps:
            before, learned = learned, learned + step["added"]
            if step is steps[-1] or before < sizes[0] <= learned:
                patterns = " · ".join(f"`{pattern}`" for pattern in step["best_patterns"] or ())
                rows.append([task.title, before, patterns])
    print_table("Table 4: Basilisk-G's best patterns", ["Class", "Terms learned", "Patterns"], rows)


def figure_2(laboratory):
    curves = {}
    for task in TASKS:
        with laboratory.corpus(task.suite) as database:
            run = laboratory.run(database, task, "basilisk-c", FIGURE_SIZES[-1])
            reached = run.sizes()[task.class_name]
            sizes = [min(size, reached) for size in FIGURE_SIZES]
            scores = evaluate(run, laboratory.gold(task), at=sizes, abbreviations=False).to_pylist()
        curves[task.title] = [
            [row["size"], *(row[measure] for measure in MEASURES)]
            for row in scores
            if row["size"] and row["class"] == task.class_name
        ]
    rows = [[title, *point] for title, points in curves.items() for point in points]
    print_table("Figure 2: Basilisk-C by lexicon size", ["Class", "Size", *SCORES], rows)
    (laboratory.arguments.figure or laboratory.arguments.work / "figure-2.svg").write_text(
        draw(curves), "utf-8"
    )


def draw(curves):
    """A panel a class, with sizes on a logarithmic axis."""
    low, high = 250, max(FIGURE_SIZES)
    styles = [
        'stroke="#0072b2" stroke-dasharray="5 3"',
        'stroke="#d55e00" stroke-dasharray="2 2"',
        'stroke="#000"',
    ]

    def across(size):
        return round(40 + 300 * log(max(size, low) / low) / log(high / low))

    def down(score):
        return round(180 - 150 * score)

    parts = ['<rect width="720" height="450" fill="#fff"/>']
    for index, (title, points) in enumerate(curves.items()):
        parts.append(f'<g transform="translate({index % 2 * 360} {index // 2 * 210})">')
        parts.append(f'<text x="40" y="20" font-weight="bold">{escape(title)}</text>')
        for score in (0, 0.25, 0.5, 0.75, 1):
            parts.append(f'<path d="M40 {down(score)}H340" stroke="#ddd"/>')
            parts.append(f'<text x="35" y="{down(score) + 4}" text-anchor="end">{score:g}</text>')
        for size in (1000, 10_000, 100_000):
            parts.append(f'<text x="{across(size)}" y="196" text-anchor="middle">{size:,}</text>')
        for column, style in enumerate(styles, 1):
            line = " ".join(f"{across(point[0])},{down(point[column])}" for point in points)
            parts.append(f'<polyline points="{line}" fill="none" stroke-width="2" {style}/>')
        parts.append("</g>")
    for index, (name, style) in enumerate(zip(("precision", "recall", "F1"), styles, strict=True)):
        parts.append(f'<path d="M{40 + 110 * index} 432h24" stroke-width="2" {style}/>')
        parts.append(f'<text x="{70 + 110 * index}" y="436">{name}</text>')
    parts.append('<text x="700" y="436" text-anchor="end">Basilisk-C, by learned terms</text>')
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 450" style="font: 12px sans-serif">'
    return "\n".join([opening, *parts, "</svg>\n"])


def lengths(laboratory):
    rows = []
    for suite in ("patents", "pubmed", "muc4", "wikipedia"):
        with laboratory.corpus(suite) as database:
            tokens = database.value("select sum(token_count) from documents")
            sets = database.rows("select size, sum(frequency), count(*) from coordinations group by size")
        long = [(size, uses) for size, uses, _ in sets if size >= 3]
        long_uses = sum(uses for _, uses in long)
        mean = sum(size * uses for size, uses in long) / long_uses if long else None
        rows.append([suite, tokens, sum(count for *_, count in sets), round(1e6 * long_uses / tokens), mean])
    header = [
        "Corpus",
        "Tokens",
        "Distinct sets",
        "With 3 or more conjuncts, per million tokens",
        "Their mean length",
    ]
    print_table("Coordination lengths", header, rows)


def wikipedia(laboratory):
    with laboratory.corpus(LOCATIONS.suite) as database:
        run = laboratory.run(database, LOCATIONS, "basilisk-c", LOCATIONS.size)
        tops = laboratory.capped([100, 300, 1000, LOCATIONS.size])
        scores = list_accuracy(run, laboratory.data / LOCATIONS.suite / "reference", at=tops).to_pylist()
        sample = run.sample_terms(size=100)["term"].to_pylist()
    columns = ["terms", "accuracy", "new_head_terms", "new_head_accuracy"]
    rows = [[row[column] for column in columns] for row in scores if row["class"] == LOCATIONS.class_name]
    title = "Locations from Wikipedia, against an incomplete word list"
    print_table(title, ["First terms", "Accuracy", "First new heads", "Accuracy"], rows)
    print(f"A sample to judge: {'; '.join(sample)}\n")


PARTS = {
    part.__name__.replace("_", ""): part
    for part in (table_1, table_2, table_3, table_4, figure_2, lengths, wikipedia)
}


def main():
    parser = PartsParser(__doc__, PARTS)
    parser.add_argument(
        "--growth", type=float, default=0.005, help="0 is the paper's five terms an iteration"
    )
    parser.add_argument("--sizes", default="1000,2000,5000,10000,20000,40000", help="the sizes of Table 1")
    parser.add_argument("--parse-seconds", type=int, default=600, help="how long Stanza parses for Table 2")
    parser.add_argument("--parsed-size", type=int, default=2000, help="the lexicon size of Table 2")
    parser.add_argument("--figure", type=Path, help="where the SVG goes; default: the work folder")
    parser.add_argument("--limit", type=int, help="for a quick check: documents a corpus")
    parser.add_argument(
        "--max-size", type=int, default=max(FIGURE_SIZES), help="for a quick check: terms a run"
    )
    arguments = parser.parse()
    print(f"Growth: {arguments.growth}.\n")
    for name in arguments.parts:
        PARTS[name](Laboratory(arguments))


if __name__ == "__main__":
    main()
