"""Every feature, through the CLI and the API, on a sample of Wikipedia and on one ten times as large."""

import json
import re
import shlex
import shutil
import time
from dataclasses import dataclass
from functools import cached_property, partial

import lexdb
from lexdb.write.formats import FORMATS
from tests.benchmarks.speed import corpora
from tests.benchmarks.speed.formats import WRITERS, write_conllu
from tests.benchmarks.speed.processes import cli, python
from tests.benchmarks.tables import print_table

# Of the larger input.
TOKENS = 3_000_000
READER_TOKENS = 300_000
LEARNED_TERMS = 300
LISTED_TERMS = 200_000

SCRIPT = """
import time, lexdb
with lexdb.connect(db_path, create=True, read_only=is_reading) as db:
    started = time.perf_counter()
    {call}
    print(time.perf_counter() - started)
"""
SENTENCES = """
select document_id, list((word, lemma, tag) order by position)
from tokens
where document_id <= ?
group by document_id, sentence
order by document_id, sentence
"""
POUR_IN_COMMONEST_TERMS = """
insert into stored_lexicon
select $1, $2, key, term, 1 + term_id // 1000, 1 + term_id, 1 / (1 + term_id)
from vocabulary anti join stored_lexicon using (key)
where term_id < $3
"""


@dataclass(frozen=True)
class Feature:
    """In the command and the call, {name} is that attribute of the `Inputs`."""

    name: str
    database: str | None  # the attribute that it starts from
    command: str
    call: str
    writes: bool = False


def _reader(name):
    files = f"{{files[{name}]}}"
    return Feature(f"read {name}", None, f"ingest {files}", f"db.ingest({files})", writes=True)


def _method(name):
    return Feature(
        name,
        "parsed" if name == "basilisk-ls" else "ingested",
        f"bootstrap --seeds {{seeds}} --method {name} --size {{size}}",
        f"db.bootstrap({{seeds}}, method={name!r}, size={{size}})",
        writes=True,
    )


def _export(name):
    command = f"export --format {name} -o {{out}}"
    return Feature(f"export {name}", "listed", command, f"db.run().export({{out}}, format={name!r})")


FEATURES = [
    *map(_reader, [*WRITERS, "conllu"]),
    Feature("ingest", None, "ingest {corpus}", "db.ingest({corpus})", writes=True),
    *map(_method, ("ensemble", "basilisk-c", "basilisk-g", "basilisk-ls")),
    Feature("tag", "learned", "tag {corpus} -o {out}", "db.run().tag(paths={corpus})"),
    Feature("evaluate", "learned", "evaluate {gold}", "db.run().evaluate({gold})"),
    Feature("rerank", "learned", "rerank", "db.run().rerank()", writes=True),
    Feature("explain", "learned", "explain {term}", "db.run().explain({term})"),
    Feature("search", "learned", "search --class LOCATION", "db.run().search('LOCATION').documents(20)"),
    Feature("suggest", "ingested", "suggest", "db.suggest()"),
    *map(_export, FORMATS),
    Feature("report", "listed", "report -o {out}", "db.run().report({out})"),
    Feature("start-up (info)", "learned", "info", "db.info()"),
]


class Inputs:
    """The files and databases of one size, each made when first asked for."""

    def __init__(self, data, folder, texts, share):
        folder.mkdir()
        self.folder, self.share = folder, share
        self.seeds, self.out = data / "wikipedia/seeds", folder / "out"
        self.size = max(1, round(LEARNED_TERMS * share))
        characters = share * corpora.characters_a_token(texts)
        self.texts = list(corpora.first_characters(texts, TOKENS * characters))
        self.reader_texts = list(corpora.first_characters(texts, READER_TOKENS * characters))

    def filled(self, template, quote):
        def value(match):
            found = self.files(match[2]) if match[2] else getattr(self, match[1])
            return str(found) if isinstance(found, int) else quote(str(found))

        return re.sub(r"\{(\w+)(?:\[(.+?)\])?\}", value, template)

    def files(self, format_name):
        path = self.folder / format_name.replace(".", "-")
        if not path.exists():
            path.mkdir()
            if format_name == "conllu":
                with lexdb.connect(self.ingested, read_only=True) as database:
                    write_conllu(path, database.rows(SENTENCES, len(self.reader_texts)))
            else:
                WRITERS[format_name](path, self.reader_texts)
        return path

    @cached_property
    def corpus(self):
        return corpora.write_jsonl(self.folder / "corpus.jsonl", self.texts)

    @cached_property
    def ingested(self):
        cli("ingest", self.folder / "ingested.duckdb", self.corpus)
        return self.folder / "ingested.duckdb"

    @cached_property
    def parsed(self):
        cli("ingest", self.folder / "parsed.duckdb", self.files("conllu"))
        return self.folder / "parsed.duckdb"

    @cached_property
    def learned(self):
        path = shutil.copy(self.ingested, self.folder / "learned.duckdb")
        cli("bootstrap", path, "--seeds", self.seeds, "--size", self.size)
        return path

    @cached_property
    def listed(self):
        """A lexicon far larger than this corpus would teach."""
        path, size = (
            shutil.copy(self.learned, self.folder / "listed.duckdb"),
            round(LISTED_TERMS * self.share),
        )
        with lexdb.connect(path) as database:
            database.rows("delete from stored_lexicon where place > 0")
            database.rows(POUR_IN_COMMONEST_TERMS, database.run().name, "LOCATION", size)
            database.rows("update run_classes set kept = ?", size)
        return path

    @cached_property
    def term(self):
        with lexdb.connect(self.learned, read_only=True) as database:
            return database.run().lexicon()["term"][-1].as_py()

    @cached_property
    def gold(self):
        """Capitalised words after "in" stand for places: only their number matters here."""
        with (self.folder / "gold.jsonl").open("w", encoding="utf-8") as file:
            for number, text in enumerate(self.texts):
                places = re.finditer(r"(?<= in )[A-Z]\w+", text)
                spans = [{"start": each.start(), "end": each.end(), "label": "LOCATION"} for each in places]
                print(json.dumps({"id": str(number), "text": text, "spans": spans}), file=file)
        return self.folder / "gold.jsonl"


def _database_for(feature, inputs):
    if not feature.writes:
        return getattr(inputs, feature.database)
    path = inputs.folder / "scratch.duckdb"
    path.unlink(missing_ok=True)
    return shutil.copy(getattr(inputs, feature.database), path) if feature.database else path


def _through_cli(feature, inputs):
    command, *arguments = shlex.split(inputs.filled(feature.command, shlex.quote))
    return cli(command, _database_for(feature, inputs), *arguments)


def _through_api(feature, inputs):
    script = SCRIPT.format(call=inputs.filled(feature.call, repr))
    names = f"db_path, is_reading = {str(_database_for(feature, inputs))!r}, {not feature.writes}"
    return python("-c", names + script, keeps_output=True)


def _row(feature, sizes):
    commands = [_through_cli(feature, inputs) for inputs in sizes]
    calls = [_through_api(feature, inputs) for inputs in sizes]
    return [
        feature.name,
        *(" / ".join(f"{cost.seconds:.1f}" for cost in costs) for costs in (commands, calls)),
        *(" / ".join(f"{cost.memory / 1e6:,.0f}" for cost in costs) for costs in (commands, calls)),
        f"{float(calls[1].output) / float(calls[0].output):.1f}",
    ]


def _browser_row(inputs):
    from playwright.sync_api import sync_playwright

    cli("report", inputs.listed, "-o", path := inputs.folder / "report.html")
    row = [f"{path.stat().st_size / 1e6:.1f}"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for action in (
            partial(page.goto, path.as_uri()),
            partial(page.dispatch_event, "th button", "click"),
            partial(page.dispatch_event, "td button", "click"),
            partial(page.fill, "#search", "river"),
        ):
            started = time.perf_counter()
            action()
            row.append(f"{time.perf_counter() - started:.2f}")
    return row


def run(arguments, folder):
    texts, share = corpora.shuffled_texts(arguments.data, "wikipedia"), arguments.fraction
    sizes = [Inputs(arguments.data, folder / str(times), texts, share * times / 10) for times in (1, 10)]
    print_table(
        "Features: a tenth of the input / all of it",
        ["Feature", "CLI, s", "API, s", "CLI, MB", "API, MB", "Growth"],
        [_row(feature, sizes) for feature in FEATURES if re.search(arguments.only, feature.name)],
    )
    print(
        f"The input is {TOKENS * share:,.0f} tokens of Wikipedia, or {READER_TOKENS * share:,.0f} for the "
        f"readers (a whole ingest each) and for basilisk-ls (on made-up parses). Methods learn "
        f"{sizes[1].size:,} terms. Exports and the report hold the commonest {LISTED_TERMS * share:,.0f}. "
        "Growth is how many times as long the API call alone takes on ten times the input.\n"
    )
    if re.search(arguments.only, "browser") and shutil.which("chromium"):
        header = ["MB", "Open, s", "Sort, s", "First evidence, s", "Search, s"]
        print_table("The larger report in Chromium", header, [_browser_row(sizes[1])])
