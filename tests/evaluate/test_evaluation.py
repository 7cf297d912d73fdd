import json
import re
from pathlib import Path

import numpy as np
import pytest

import lexdb
from lexdb.evaluate.agreement import agreement
from lexdb.evaluate.comparison import compare
from lexdb.evaluate.evaluation import commonest_errors, evaluate
from lexdb.evaluate.sampling import sample, sample_terms
from lexdb.evaluate.word_lists import list_accuracy
from lexdb.read.document import Document, Span

DEMO = Path(__file__).parents[2] / "fixtures" / "demo"


def gold(*marked):
    """Documents from text such as "Add [zinc|METAL]"."""
    documents = []
    for index, text in enumerate(marked):
        spans = []
        while mark := re.search(r"\[(.*?)\|(.*?)\]", text):
            spans.append(Span(mark.start(), mark.start() + len(mark[1]), mark[2]))
            text = text[: mark.start()] + mark[1] + text[mark.end() :]
        documents.append(Document(f"d{index}", text, spans=spans))
    return documents


GOLD = gold(
    "Add [zinc|Metal] or [tin oxide|Metal] to lead on.", "[Iron|Metal] eases [gout|Illness].", "We lead."
)
LISTS = {"METAL": ["zinc", "tin", "lead"], "DISEASE": ["gout"]}


def test_scores_by_class_and_overall():
    rows = evaluate(LISTS, GOLD, labels={"illness": "disease"}).to_pylist()
    columns = ["class", "terms", "gold", "tagged", "exact", "partial"]
    assert [[row[name] for name in columns] for row in rows] == [
        ["DISEASE", 1, 1, 1, 1, 0],
        ["METAL", 3, 3, 4, 1, 1],
        ["overall", 4, 4, 5, 2, 1],
    ]
    scores = [rows[2][name] for name in ("precision", "recall", "f1", "strict_f1", "lenient_f1")]
    assert scores == pytest.approx([2.5 / 5, 2.5 / 4, 5 / 9, 4 / 9, 6 / 9])


def test_commonest_errors():
    errors = [tuple(row.values()) for row in commonest_errors(LISTS, GOLD).to_pylist()]
    assert errors == [("METAL", "false positive", "lead", 2), ("METAL", "miss", "Iron", 1)]


def test_what_is_left_out_is_named_and_never_scored_zero():
    notes = []
    assert evaluate(LISTS, GOLD, notify=notes.append)["class"].to_pylist() == ["METAL", "overall"]
    assert "--label Illness=DISEASE" in notes[0] and "no gold spans are not scored: DISEASE" in notes[1]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({}, "--label Illness=X"),
        ({"labels": {"Metl": "X"}}, "no label 'Metl'"),
        ({"labels": {"Metal": "Y"}}, "there is only X"),
        ({"labels": {"Metal": "X"}, "at": [5]}, "needs a run"),
    ],
)
def test_mistakes_get_advice(options, advice):
    with pytest.raises(lexdb.UsageError, match=advice):
        evaluate({"X": ["zinc"]}, GOLD, **options)


def test_sizes_start_with_the_seeds(demo):
    rows = evaluate(demo.run(), DEMO / "gold.jsonl", at=[40, 10]).to_pylist()[2::3]
    assert [(row["size"], row["terms"]) for row in rows] == [(0, 20), (10, 40), (40, 100)]
    assert rows[0]["recall"] < rows[2]["recall"]
    assert rows[2] | {"size": None} == evaluate(demo.run(), DEMO / "gold.jsonl").to_pylist()[2]


def test_compare_marks_significant_rises_and_leads(corpus_of):
    database = corpus_of("We used zinc, tin and iron. It needs argon.")
    database.bootstrap({"METAL": ["zinc", "tin"]}, method="basilisk-c", size=1, run="grown")
    database.bootstrap({"Metal": ["zinc"], "GAS": ["argon"]}, method="basilisk-c", size=0, run="bare")
    documents = gold(*["Use [zinc|METAL] on [iron|METAL]."] * 12)
    seeds, _, grown, _ = compare(database, documents, "bare", "grown", at=[1]).to_pylist()
    assert (seeds["recall_b"], seeds["recall_b_marks"], seeds["recall_p"]) == (0.5, "", 1)
    assert (grown["recall_a"], grown["recall_b"]) == (0.5, 1)
    assert [grown[f"{name}_marks"] for name in ("recall_a", "recall_b", "precision_b")] == ["", "*†", ""]


def test_kappa_of_a_worked_case():
    first = gold("[aa bb|X] cc dd", "[ee|X] ff gg hh", "ii jj", "unshared")
    second = gold("[aa|x] bb cc dd", "[ee|x] ff gg hh", "ii jj")
    notes = []
    row, overall = agreement(first, second, notify=notes.append).to_pylist()
    # Observed 9/10; by chance .3 * .2 + .7 * .8 = .62. The documents have 1/2, 1 and none.
    assert list(row.values()) == pytest.approx(["X", 10, 3, 2, 0.9, 0.28 / 0.38, 0.75])
    assert overall == row | {"class": "overall"}
    assert notes == ["Documents that only one file has are left out: 1."]


def test_overall_kappa_counts_a_confusion_of_classes():
    overall = agreement(gold("[aa|X] [bb|Y] cc dd"), gold("[aa|Y] [bb|X] cc dd")).to_pylist()[-1]
    assert overall["micro_kappa"] == pytest.approx((1 / 2 - 6 / 16) / (1 - 6 / 16))


def test_agreement_needs_the_same_text_and_labels():
    with pytest.raises(lexdb.InputError, match="'d0' has different text"):
        agreement(gold("[aa|X] bb"), gold("[aa|X]  bb"))
    with pytest.raises(lexdb.UsageError, match="--label X=Y"):
        agreement(gold("[aa|X] bb"), gold("[aa|Y] bb"))
    assert agreement(gold("[aa|X] bb"), gold("[aa|Y] bb"), labels={"X": "Y"})["micro_kappa"].to_pylist() == [
        1,
        1,
    ]


def test_list_accuracy_by_terms_and_new_heads(corpus_of):
    database = corpus_of("They had bombs, guns, car bombs, rifles, old rifles and tables.")
    run = database.bootstrap({"WEAPON": ["bomb", "gun"]}, method="basilisk-c", size=4)
    row = list_accuracy(run, {"weapon": ["BOMBS", "rifle"]}, at=[25]).to_pylist()[0]
    assert list(row.values()) == [25, "WEAPON", 4, 3, 0.75, 2, 1, 0.5]
    with pytest.raises(lexdb.UsageError, match="WEAPON=PATH"):
        list_accuracy(run, {"A": ["bomb"], "B": ["gun"]})


def test_sentences_come_from_the_two_denser_thirds(corpus_of):
    texts = [
        "Title\n\nIt has " + "zinc, " * count + "wood, " * (9 - count) + "and more." for count in range(9)
    ]
    run = corpus_of(*texts).bootstrap({"METAL": ["zinc"]}, method="basilisk-c", size=0)
    rows = sample(run).to_pylist()
    strata = {f"d{count}": "medium" if count < 6 else "high" for count in range(3, 9)}
    assert {row["document"]: row["stratum"] for row in rows} == strata
    assert all(row["text"] == texts[int(row["document"][1])][7:] for row in rows)
    assert sorted(sample(run, size=1)["stratum"].to_pylist()) == ["high", "medium"]


def test_a_sample_of_terms_is_repeatable_and_has_no_seeds(demo):
    run = demo.run()
    assert sample_terms(run, size=5) == sample_terms(run, size=5) != sample_terms(run, size=5, seed=1)
    learned = [row["term"] for row in run.lexicon().to_pylist() if row["origin"] == "learned"]
    assert sorted(sample_terms(run)["term"].to_pylist()) == sorted(learned)


def test_the_commands(cli, demo_path, tmp_path):
    answers = DEMO / "gold.jsonl"
    result = json.loads(cli("evaluate", demo_path, answers, "--json", "--errors", 1).stdout)
    assert f"{result['scores'][-1]['f1']:.3f}" in cli("evaluate", demo_path, answers).stdout
    assert max(row["count"] for row in result["errors"]) > 0
    assert "seeds" in cli("compare", demo_path, answers, "basilisk-c", "basilisk-c", "--at", "20").stdout
    assert "1.000" in cli("agreement", answers, answers).stdout
    assert "new heads" in cli("evaluate", demo_path, "--reference-list", DEMO / "seeds").stdout
    assert "--at" in cli("evaluate", demo_path, answers, "--at", "5,000", ok=False).stderr
    cli("sample", demo_path, "--size", 2, "--format", "brat", "-o", "drawn")
    assert len(list((tmp_path / "drawn").glob("*.ann"))) == 4
    assert cli("sample", demo_path, "--terms").stdout.startswith("class,term,frequency,decision\n")


def moved(folder, left, right):
    """Gold of one span a document, as a sample of sentences gives."""
    lines = [
        {"text": f"We had {word} here.", "spans": [[7 + left, 7 + len(word) + right, " METAL "]]}
        for word in ("zinc", "lead", "iron", "copper")
    ]
    (folder / "gold.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return folder / "gold.jsonl"


@pytest.mark.parametrize(("left", "right"), [(0, -1), (1, 0), (1, 1), (-1, -1), (2, 2)])
def test_gold_that_is_shifted_throughout_is_refused_with_the_mend(tmp_path, left, right):
    with pytest.raises(lexdb.InputError, match=re.escape(f"start by {-left:+} and each end by {-right:+}")):
        evaluate(LISTS, moved(tmp_path, left, right))


def test_gold_that_marks_parts_of_words_is_scored_and_labels_may_have_stray_spaces(tmp_path):
    assert evaluate(LISTS, moved(tmp_path, 0, -2))["partial"].to_pylist() == [2, 2]


def test_a_document_that_is_shifted_from_some_point_on_is_named():
    notes = []
    documents = gold(
        "[zinc|METAL], [tin|METAL] at 20 °C: l[ead |METAL]t[in,|METAL] z[inc.|METAL]", "[tin|METAL]"
    )
    evaluate({"METAL": ["zinc"]}, documents, notify=notes.append)
    assert ["1 of 2 documents, such as 'd0'" in note for note in notes] == [True]


def test_arguments_as_a_notebook_gives_them(demo):
    run, answers = demo.run(), DEMO / "gold.jsonl"
    assert evaluate(run, answers, at=np.array([10])) == evaluate(run, answers, at=[10])
    with pytest.raises(lexdb.UsageError, match="whole numbers"):
        evaluate(run, answers, at="10,20")
    with pytest.raises(lexdb.UsageError, match="one path"):
        evaluate(run, [answers])
    with pytest.raises(lexdb.UsageError, match="list of words"):
        list_accuracy(run, {"SUBSTANCE": "words.txt"})


def test_agreement_pairs_a_text_with_its_pubtator_form():
    scores = agreement(gold("aa\t[bb|X]\ncc\ndd", "[ee|X] ff"), gold("aa [bb|X]\ncc dd", "[ee|X] ff\n"))
    assert (scores["tokens"][0].as_py(), scores["micro_kappa"][0].as_py()) == (6, 1)


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [("judged.csv", "term,decision\nzinc,accept\n", ["--terms"]), ("gold.jsonl", '{"text": "tin"}', [])],
)
def test_a_sample_is_not_written_over_one_that_may_be_annotated(name, content, options, cli, demo_path):
    (file := demo_path.with_name(name)).write_text(content)
    assert "Name another output file" in cli("sample", demo_path, *options, "-o", name, ok=False).stderr
    assert file.read_text() == content


def test_a_document_given_twice_counts_once():
    assert evaluate(LISTS, GOLD + GOLD[:1]) == evaluate(LISTS, GOLD)


def test_half_a_surrogate_pair_moves_no_gold_span():
    documents = gold("\ud83d [zinc|Metal] and [iron\udc00|Metal]")
    assert evaluate(LISTS, documents)["exact"][0].as_py() == 1
    assert commonest_errors(LISTS, documents)["text"].to_pylist() == ["iron\ufffd"]


def test_only_a_command_that_has_the_encoding_option_advises_it(cli, demo_path, tmp_path):
    (tmp_path / "old.jsonl").write_bytes(b'{"text": "caf\xe9"}')
    assert "--encoding" in cli("evaluate", demo_path, "old.jsonl", ok=False).stderr
    message = cli("report", demo_path, "--gold", "old.jsonl", "-o", "a.html", ok=False).stderr
    assert "UTF-8" in message
    assert "--encoding" not in message
