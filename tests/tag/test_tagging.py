import io
import json

import pytest

import lexdb
from lexdb.read.gold import read_gold
from lexdb.tag import tagging
from lexdb.tag.lexicons import matcher_for
from lexdb.tag.tagging import store_mentions, tag
from lexdb.write.spans import documents_of, write_documents, write_spans

TEXT = "Sjögren 𝛼 study\r\nWe mixed nitric\nacid,\ttin and [b]zinc[/b]\x1b[2J."


def test_texts_files_and_the_corpus_give_the_same_spans(corpus_of, tmp_path):
    texts = ["The bath holds copper and Zinc.", "Nothing here.", "Use zinc."]
    run = corpus_of(*texts).bootstrap({"METAL": ["zinc"]}, method="basilisk-c", size=0)
    expected = [(26, 30, "METAL", "Zinc"), (4, 8, "METAL", "zinc")]
    for spans in (tag(run, texts), tag(run), tag(run, paths=tmp_path / "corpus0.jsonl")):
        assert [
            tuple(row.values()) for row in spans.drop_columns(["document", "name", "term"]).to_pylist()
        ] == expected
    assert tag(run, texts)["document"].to_pylist() == [0, 2]
    assert tag(run)["name"].to_pylist() == ["d0", "d2"]
    assert tag(run, []).schema == tag(run, "zinc").schema
    assert tag(run, run.store.sql("select text from documents")["text"]) == tag(run, texts)
    for mistake in (tmp_path, [tmp_path]):
        with pytest.raises(lexdb.UsageError, match="paths="):
            tag(run, mistake)


def test_basilisk_follows_abbreviations_only_when_asked(corpus_of):
    run = corpus_of("We gave dopamine (DA).").bootstrap({"DRUG": ["dopamine"]}, method="basilisk-c", size=0)
    assert tag(run)["text"].to_pylist() == ["dopamine"]
    assert tag(run, abbreviations=True)["text"].to_pylist() == ["dopamine", "DA"]
    reranked = run.rerank().rerank(by="hypernym")
    run.store.delete_run(run.name)
    assert tag(reranked)["text"].to_pylist() == ["dopamine"]


def test_batches_and_workers_change_nothing(demo, monkeypatch):
    texts = demo.sql("select text from documents order by document_id")["text"].to_pylist()
    whole = tag(demo.run(), abbreviations=True)
    monkeypatch.setattr(tagging, "_BATCH_TOKENS", 2000)
    monkeypatch.setattr(tagging, "_BATCH_CHARACTERS", 9000)
    assert len(whole) > 100
    assert tag(demo.run(), abbreviations=True, workers=2) == whole
    given = tag(demo.run(), texts, abbreviations=True, workers=1)
    assert given.columns[2:] == whole.columns[2:]
    assert given["document"].unique().to_pylist() == list(range(len(texts)))


def test_stored_mentions_replace_the_runs_own_and_join_with_documents(demo):
    run = demo.run()
    assert store_mentions(run) == store_mentions(run) == len(tag(run))
    stored = demo.sql(
        "select text[start_char + 1:end_char] as text from mentions join documents using (document_id) "
        "order by document_id, start_char"
    )
    assert stored["text"].to_pylist() == tag(run)["text"].to_pylist()


def test_several_runs_tag_together(corpus_of):
    database = corpus_of("Zinc eases gout.")
    seeds = [{"METAL": ["zinc"]}, {"DISEASE": ["gout"]}]
    runs = [database.bootstrap(each, method="basilisk-c", size=0) for each in seeds]
    assert tag(runs)["class"].to_pylist() == ["METAL", "DISEASE"]


@pytest.mark.parametrize("span_format", ["jsonl", "pubtator", "brat"])
def test_output_reads_back_as_gold(cli, demo_path, tmp_path, span_format):
    records = [{"id": name, "text": TEXT} for name in ("../a|b", "../A|b")]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    (tmp_path / "X.txt").write_text("nitric acid\ntin\n")
    cli("tag", demo_path, "in.jsonl", "--terms", "X.txt", "--format", span_format, "-o", "out")
    documents = read_gold(tmp_path / "out")
    assert len(documents) == 2
    for document in documents:
        assert document.text.split() == TEXT.split()
        assert [(TEXT[start:end], label) for start, end, label in document.spans] == [
            ("nitric\nacid", "X"),
            ("tin", "X"),
        ]


def test_an_exported_csv_tags_as_its_run_does(cli, demo_path):
    cli("export", demo_path, "-o", "lexicon.csv")
    by_run = cli("tag", demo_path, "--format", "csv").stdout
    assert by_run.startswith("id,start,end,class,term,text\n") and by_run.count("\n") > 100
    assert (
        cli("tag", demo_path, "--terms", "lexicon.csv", "--no-abbreviations", "--format", "csv").stdout
        == by_run
    )


def test_text_for_the_terminal_is_shown_not_obeyed(cli, demo_path, tmp_path):
    (tmp_path / "X.txt").write_text("tin\n")
    record = json.dumps({"id": "a", "text": TEXT})
    shown = cli("tag", demo_path, "-", "--terms", "X.txt", "--format", "text", input=record).stdout
    assert "[tin]X and [b]zinc[/b]\\x1b[2J." in shown


def test_store_prints_only_a_count(cli, demo_path):
    result = cli("tag", demo_path, "--store")
    assert result.stdout == "" and "spans of run basilisk-c" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["note.txt", "--store"], "Leave out PATH"),
        (["note.txt", "-o", "note.txt"], "is an input"),
        (["--terms", "X=note.txt", "-o", "note.txt"], "is an input"),
        (["--format", "brat"], "with -o"),
        (["--format", "brat", "-o", "."], "new or empty folder"),
    ],
)
def test_mistakes_get_advice(cli, demo_path, tmp_path, arguments, advice):
    (tmp_path / "note.txt").write_text("tin")
    assert advice in cli("tag", demo_path, *arguments, ok=False).stderr
    assert (tmp_path / "note.txt").read_text() == "tin"


@pytest.mark.parametrize("span_format", ["jsonl", "csv", "pubtator"])
def test_output_does_not_depend_on_batches(demo, monkeypatch, span_format):
    def written():
        batches, stream = tagging.corpus_batches(demo), io.BytesIO()
        write_spans(tagging.tag_batches(matcher_for(demo.run()), batches, workers=1), stream, span_format)
        return stream.getvalue()

    whole = written()
    monkeypatch.setattr(tagging, "_BATCH_TOKENS", 500)
    monkeypatch.setattr(tagging, "_BATCHES_A_FETCH", 3)
    assert len(list(tagging.corpus_batches(demo))) > 6
    assert written() == whole


def test_json_spans_are_alike_by_batch_and_by_document():
    texts = ["Nothing.", "Tin\u2028and zinc.", "Nor here."]
    matcher = matcher_for({'a "b"\u2028é': ["tin"], "C\\": ["zinc"]})
    tagged = list(tagging.tag_batches(matcher, [tagging.Batch(range(3), "xyz", texts)]))
    by_batch, by_document = io.BytesIO(), io.BytesIO()
    write_spans(tagged, by_batch, "jsonl")
    write_documents(documents_of(tagged), by_document, "jsonl")
    assert by_batch.getvalue() == by_document.getvalue()
    assert [len(json.loads(line)["spans"]) for line in by_batch.getvalue().decode().splitlines()] == [0, 2, 0]


def test_the_encoding_applies_to_term_lists(cli, demo_path, tmp_path):
    (tmp_path / "SUBSTANCE.txt").write_text("copper\ncrème", "cp1252")
    options = ["--terms", "SUBSTANCE.txt", "--encoding", "cp1252"]
    tagged = cli("tag", demo_path, *options).stdout
    assert '"label": "SUBSTANCE"' in tagged
    assert "1.000" in cli("evaluate", demo_path, "-", *options, input=tagged).stdout


def test_a_file_is_not_given_an_ending_that_belies_it(cli, demo_path, tmp_path):
    assert "does not write .gz" in cli("tag", demo_path, "-o", "tagged.jsonl.gz", ok=False).stderr
    assert not (tmp_path / "tagged.jsonl.gz").exists()


def test_half_a_surrogate_pair_moves_no_offset():
    spans = tag({"METAL": ["zinc"]}, ["\ud83d\ude00 \udce9 zinc"])
    assert spans.select(["start", "end", "text"]).to_pylist() == [{"start": 5, "end": 9, "text": "zinc"}]


def test_a_term_or_path_with_half_a_surrogate_pair_is_named(demo):
    term = "caf\ud83d"
    for call in (
        lambda: tag({"A": [term]}, ["tin"]),
        lambda: tag({term: ["tin"]}, ["tin"]),
        lambda: demo.bootstrap({"A": ["tin", term]}),
        lambda: demo.accept([term], class_name="SUBSTANCE"),
        lambda: demo.run().list_accuracy({"SUBSTANCE": [term]}),
        lambda: demo.ingest(term),
    ):
        with pytest.raises(lexdb.LexdbError, match="'caf"):
            call()


@pytest.mark.parametrize("symbol", ["Mg", "Mφ", "Ω"])
def test_a_symbol_keeps_its_capital_in_any_script(symbol, corpus_of):
    database = corpus_of(f"It holds zinc and tin. The {symbol.lower()} is low.")
    run = database.bootstrap({"A": ["zinc", symbol]}, method="basilisk-c", size=0)
    assert symbol in run.lexicon()["term"].to_pylist()
    assert tag(run, [f"We saw {symbol.lower()} and {symbol}."])["text"].to_pylist() == [symbol]
