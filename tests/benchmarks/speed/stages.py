"""Commands run one after another on a new database, at a tenth of a corpus and at all of it."""

import sys
from dataclasses import dataclass
from math import log

import lexdb
from tests.benchmarks.speed import corpora
from tests.benchmarks.speed.processes import Cost, cli
from tests.benchmarks.tables import print_table


@dataclass(frozen=True)
class Journey:
    costs: dict[str, Cost]  # by stage
    facts: dict[str, int]


def default_stages(arguments, memory_limit):
    """By name: each command, and what follows the database. The corpus is for `travel` to add."""
    limit = ["--memory-limit", memory_limit]
    return {
        "ingest": ["ingest", *limit],
        "ensemble": ["bootstrap", "--seeds", arguments.data / "patents/seeds", *limit],
    }


def travel(folder, texts, stages):
    home = folder / "database"  # holds the log and what is spilled too
    home.mkdir(parents=True)
    corpus, path = corpora.write_jsonl(folder / "corpus.jsonl", texts), home / "corpus.duckdb"
    costs = {}
    for name, (command, *options) in stages.items():
        costs[name] = cli(command, path, *options, *([corpus] if command == "ingest" else []), watch=home)
        # A later stage may fail, a long time from now.
        print(f"{folder.name}, {name}: {', '.join(cells(costs[name]))} (s, s, GB, GB)", file=sys.stderr)
    with lexdb.connect(path, read_only=True) as database:
        learned = {f"learned by {row['method']}": row["learned"] for row in database.runs().to_pylist()}
    return Journey(costs, corpora.facts_of(path) | learned)


def cells(cost):
    return (
        f"{cost.seconds:.1f}",
        f"{cost.cpu_seconds:.1f}",
        f"{cost.memory / 1e9:.2f}",
        f"{cost.disk / 1e9:.2f}",
    )


def exponent(tenth, whole, measure):
    """The power of the number of tokens that a measure grew with."""
    return log(max(measure(whole), 1e-9) / max(measure(tenth), 1e-9)) / log(
        whole.facts["tokens"] / tenth.facts["tokens"]
    )


def print_journeys(title, tenth, whole):
    rows = []
    for name in whole.costs:
        for journey in (tenth, whole):
            cost, tokens = journey.costs[name], journey.facts["tokens"]
            rows.append([name, tokens, *cells(cost), f"{1e6 * cost.seconds / tokens:.2f}"])
    print_table(
        title, ["Stage", "Tokens", "Seconds", "CPU seconds", "Memory, GB", "Disk, GB", "µs a token"], rows
    )
    names = ["terms", "coordinations", "text_bytes", "file_bytes"]
    print_table(
        "What the databases hold",
        ["", "A tenth", "All", "Power of the tokens"],
        [
            [
                name.replace("_", " "),
                *(int(journey.facts[name]) for journey in (tenth, whole)),
                f"{exponent(tenth, whole, lambda journey, name=name: journey.facts[name]):.2f}",
            ]
            for name in names + [name for name in whole.facts if name.startswith("learned")]
        ],
    )
