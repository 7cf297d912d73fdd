"""lexdb beside spaCy and word2vec on the patents suite, in one run on the same cores."""

import random
from statistics import median

import lexdb
from tests.benchmarks.speed import corpora
from tests.benchmarks.speed.processes import cli, python
from tests.benchmarks.speed.rivals import WORKERS
from tests.benchmarks.tables import print_table

SPACY_CHARACTERS = 4_000_000
TERMS = 400_000
STARTS = 7


def _rival(name, *arguments):
    return python("-m", "tests.benchmarks.speed.rivals", name, *arguments, keeps_output=True)


def _row(task, peer, ours, theirs, their_seconds=None):
    seconds = ours.seconds, their_seconds or theirs.seconds
    memory = (round(cost.memory / 1e6) for cost in (ours, theirs))
    return [task, peer, *(f"{each:.1f}" for each in (*seconds, seconds[1] / seconds[0])), *memory]


def _spacy_on_sample(arguments, folder, texts):
    """Its cost on random paragraphs, and the seconds that all the text would take at that rate."""
    paragraphs = [paragraph for text in texts for paragraph in text.splitlines() if paragraph]
    random.Random(0).shuffle(paragraphs)
    sample = list(corpora.first_characters(paragraphs, SPACY_CHARACTERS * arguments.fraction))
    cost = _rival("spacy_tagger", corpora.write_jsonl(folder / "sample.jsonl", sample), arguments.spacy_model)
    return cost, float(cost.output) * sum(map(len, paragraphs)) / sum(map(len, sample))


def run(arguments, folder):
    texts = corpora.first_share(corpora.shuffled_texts(arguments.data, "patents"), arguments.fraction)
    corpus, path = corpora.write_jsonl(folder / "patents.jsonl", texts), folder / "patents.duckdb"
    seeds = arguments.data / "patents/seeds/SUBSTANCE.txt"

    spacy, spacy_seconds = _spacy_on_sample(arguments, folder, texts)
    ingest = cli("ingest", path, corpus, "--workers", WORKERS)
    ingested = corpora.facts_of(path)
    to_lexicon = ingest + cli("bootstrap", path, "--seeds", seeds) + cli("export", path)
    with lexdb.connect(path, read_only=True) as database:
        learned = sum(database.run().sizes().values())
        terms = database.rows(
            "select term from vocabulary order by term_id limit ?", TERMS * arguments.fraction
        )
    word2vec = _rival("word2vec", corpus, seeds, learned)

    term_list, tagged = folder / "TERM.txt", folder / "tagged.jsonl"
    term_list.write_text("".join(f"{term}\n" for (term,) in terms), "utf-8")
    tag = cli("tag", path, corpus, "--terms", term_list, "-o", tagged, "--workers", WORKERS)
    matcher = _rival("phrase_matcher", corpus, term_list, folder / "matched.jsonl")

    tokens, text_bytes = ingested["tokens"], ingested["text_bytes"]
    print_table(
        f"Peers, on {tokens:,} tokens of patents",
        ["Task", "Peer", "lexdb, s", "Peer, s", "Times as fast", "lexdb, MB", "Peer, MB"],
        [
            _row("Raw text to database", "spaCy, tagging only", ingest, spacy, spacy_seconds),
            _row(f"Raw text to default lexicon ({learned:,} terms)", "word2vec", to_lexicon, word2vec),
            _row(f"Tagging with the {len(terms):,} commonest terms", "PhraseMatcher", tag, matcher),
        ],
    )
    print(
        f"Every program has {WORKERS} workers. spaCy's time is scaled up from random paragraphs of "
        f"{SPACY_CHARACTERS * arguments.fraction:,.0f} characters in all, without its loading.\n"
    )
    help_seconds, info_seconds = (
        median(cli(*command).seconds for _ in range(STARTS)) for command in (["--help"], ["info", path])
    )
    print_table(
        "Rates, size and start-up",
        ["Measure", "Value"],
        [
            ["Tokens a second, lexdb", round(tokens / ingest.seconds)],
            ["Tokens a second, spaCy", round(tokens / spacy_seconds)],
            ["Database over raw text, after ingest", f"{ingested['file_bytes'] / text_bytes:.2f}"],
            ["Database over raw text, after bootstrap", f"{path.stat().st_size / text_bytes:.2f}"],
            [f"`lexdb --help`, median of {STARTS}", f"{help_seconds:.2f} s"],
            [f"`lexdb info`, median of {STARTS}", f"{info_seconds:.2f} s"],
        ],
    )
