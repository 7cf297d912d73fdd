"""How the work is cut up changes nothing."""

import subprocess
import sys
from contextlib import suppress
from itertools import pairwise

from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

import lexdb
from tests.ingest.corpora import DEMO, SENTENCES, contents, jsonl, prose, pubmed, save, texts_by_name

NO_SHRINKING = (Phase.explicit, Phase.generate)  # each example makes databases
sentences = st.sampled_from(SENTENCES)
texts = st.lists(sentences | sentences.map(str.upper) | st.text(max_size=20), max_size=5).map(
    lambda parts: " ".join(["Zinc.", *parts])
)
titles = st.sampled_from(["Gout.", "Gout and acne.", None])
updates = st.lists(
    st.lists(st.tuples(st.integers(1, 2), titles), min_size=1, max_size=3), min_size=1, max_size=3
)


@settings(max_examples=5, phases=NO_SHRINKING)
@given(
    st.lists(st.tuples(st.sampled_from("abcdefgh"), texts), min_size=6, max_size=10),
    st.sets(st.integers(1, 5), max_size=2),
    st.integers(1, 1500),
    st.integers(1, 4),
)
def test_batches_threads_and_several_ingests(tmp_path_factory, records, cuts, batch, threads):
    folder = tmp_path_factory.mktemp("cut")
    bounds = pairwise([0, *sorted(cuts), len(records)])
    files = [save(folder / f"{start}.jsonl", jsonl(*records[start:end])) for start, end in bounds]
    with lexdb.connect(folder / "whole.duckdb", create=True, threads=1) as database:
        database.ingest(files, on_conflict="replace")
        assert texts_by_name(database) == dict(records)
    with lexdb.connect(folder / "cut.duckdb", create=True, threads=threads) as database:
        for file in files:
            database.ingest(file, on_conflict="replace", batch_characters=batch, workers=1)
    assert contents(folder / "cut.duckdb") == contents(folder / "whole.duckdb")


def test_workers(tmp_path):
    # Later lines replace documents that are still on their way to the database.
    corpus = save(
        tmp_path / "c.jsonl", prose(30) + jsonl(("d29", "Zinc."), ("d28", "Tin."), ("d29", "Lead."))
    )
    for workers, batch in ((1, None), (3, 5000)):
        with lexdb.connect(tmp_path / f"{workers}.duckdb", create=True) as database:
            assert (
                database.ingest(
                    corpus, workers=workers, batch_characters=batch, on_conflict="replace"
                ).replaced
                == 3
            )
    assert contents(tmp_path / "3.duckdb") == contents(tmp_path / "1.duckdb")


@settings(max_examples=6, phases=NO_SHRINKING)
@given(updates, st.integers(1, 6))
@example([[(1, "Gout.")], [(1, "Gout.")], [(1, "Gout and acne.")]], 2)
@example([[(1, "Gout.")], [(1, "Gout.")], [(1, None)]], 9)
@example([[(1, "Gout."), (1, "Gout and acne."), (1, "Gout."), (1, None), (1, "Gout.")]], 2)
def test_pubmed_ends_as_its_records_say_however_often_it_is_stopped_or_read(tmp_path_factory, files, batches):
    folder = tmp_path_factory.mktemp("pubmed")
    paths = [save(folder / f"{number}.xml", pubmed(*records)) for number, records in enumerate(files)]
    last_titles = {str(pmid): title for records in files for pmid, title in records}
    expected = {pmid: title for pmid, title in last_titles.items() if title}
    countdown = iter(range(batches - 1))

    def interrupt(_progress):
        if next(countdown, None) is None:
            raise KeyboardInterrupt

    with lexdb.connect(folder / "c.duckdb", create=True) as database:
        with suppress(KeyboardInterrupt):
            database.ingest(paths, batch_characters=1, workers=1, progress=interrupt)
        database.ingest(paths)
        assert texts_by_name(database) == expected
        again = database.ingest(paths[::-1])
        assert (again.added, again.replaced, again.deleted) == (0, 0, 0)


def test_runs_stay_whole_after_more_text_and_go_on_with_it(demo, tmp_path):
    def run():
        learned = demo.sql("select class, key, iteration, rank, score, origin from lexicon order by all")
        return learned, demo.sql("from iterations order by all"), demo.runs()

    before = run()
    seeds = (DEMO / "seeds/SUBSTANCE.txt").read_text().splitlines()
    lists = [f"The bath holds {first}, {second} and zorbium." for first, second in pairwise(seeds)]
    demo.ingest(
        save(tmp_path / "more.jsonl", jsonl(*enumerate(lists), ("patent-01", "Gone."))), on_conflict="replace"
    )
    assert run() == before
    assert "zorbium" in demo.bootstrap(size=60).lexicon("SUBSTANCE")["term"].to_pylist()


def test_a_script_needs_no_main_guard_and_the_api_prints_nothing(tmp_path):
    save(tmp_path / "corpus/c.jsonl", prose(20) + "not JSON\n")
    save(tmp_path / "corpus/c.pdf", "%PDF-1.4")
    script = """
import lexdb
print("once")
with lexdb.connect("c.duckdb", create=True) as database:
    assert database.ingest("corpus", workers=2, batch_characters=10_000, skip_bad=True).added == 20
    database.bootstrap({"METAL": ["copper", "nickel", "absentium"]}, method="basilisk-c", size=5).lexicon()
"""
    command = [sys.executable, save(tmp_path / "script.py", script)]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "once\n", "")


def test_a_capital_that_only_opens_a_sentence_is_not_shown(corpus_of):
    database = corpus_of(
        "Hydrogen is light. They used hydrogen peroxide, hydrogen chloride and hydrogen gas. Bayer is big."
    )
    assert {"hydrogen", "Bayer"} <= {term for (term,) in database.rows("select term from terms")}
