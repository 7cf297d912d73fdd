import json
import pickle
from pathlib import Path

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.tag.lexicons import lexicon_of, matcher_for
from lexdb.tag.matcher import Matcher

CASES = Path(__file__).parents[2] / "fixtures" / "cases" / "tagging.jsonl"


def found(lists, text, **options):
    spans = matcher_for(lists, **options).find([text]).to_pylist()
    return [(text[span["start"] : span["end"]], span["class"]) for span in spans]


def words_found(terms, text, **options):
    return [words for words, _ in found({"X": terms}, text, **options)]


@pytest.mark.parametrize(
    "case", list(map(json.loads, CASES.read_text("utf-8").splitlines())), ids=lambda c: c["text"]
)
@pytest.mark.parametrize("abbreviations", [False, True])
def test_cases(case, abbreviations):
    spans = matcher_for({"X": case["lexicon"]}, abbreviations=abbreviations).find([case["text"]])
    assert [[span["start"], span["end"]] for span in spans.to_pylist()] == case["spans"]


def test_neither_a_match_nor_a_merge_crosses_a_sentence_or_document():
    assert words_found(["zinc oxide"], "We used zinc\n\nOxide forms later.") == []
    assert words_found(["zinc", "tin"], "We used zinc\n\nTin forms later.") == ["zinc", "Tin"]
    spans = matcher_for({"X": ["zinc oxide", "oxide"]}).find(["zinc", "", "oxide"])
    assert spans.to_pylist() == [{"document": 2, "start": 0, "end": 5, "class": "X", "term": "oxide"}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("zinc\r\ntin\r\nzinc oxide", ["zinc", "tin", "zinc oxide"]),
        ("We had zinc\ntin\noxide too", ["zinc", "tin", "oxide"]),
        ("1\tzinc\ttin oxide\t5 g", ["zinc", "tin oxide"]),
        ("We had zinc\noxide too", ["zinc\noxide"]),
    ],
)
def test_items_of_a_list_or_table_do_not_merge_though_wrapped_prose_does(text, expected):
    spans = matcher_for({"X": ["zinc", "tin", "oxide"]}).find(["𝛼 b", "", text]).to_pylist()
    assert [text[span["start"] : span["end"]] for span in spans] == expected


def test_the_longer_match_wins_between_classes():
    lists = {"METAL": ["lead"], "DISEASE": ["lead poisoning"]}
    expected = [("lead", "METAL"), ("lead poisoning", "DISEASE")]
    assert found(lists, "So lead gives lead poisoning.") == expected
    assert found(dict(reversed(lists.items())), "So lead gives lead poisoning.") == expected


def test_a_match_stands_when_the_one_that_covered_it_loses():
    lists = {"A": ["iron", "deficiency anaemia of infancy"], "B": ["iron deficiency"]}
    assert found(lists, "iron deficiency anaemia of infancy") == [("iron deficiency anaemia of infancy", "A")]


def test_a_term_of_two_classes_goes_where_the_user_put_it():
    columns = {"class": ["A", "B"], "key": ["tin"] * 2, "term": ["tin"] * 2, "origin": ["learned", "seed"]}
    assert Matcher(pa.table(columns), abbreviations=False).find(["tin"])["class"].to_pylist() == ["B"]


def test_a_merged_span_has_the_term_of_its_longest_match():
    spans = matcher_for({"X": ["tin", "fatty acid"]}).find(["tin fatty acids"])
    assert spans["term"].to_pylist() == ["fatty acid"]


def test_capital_sentences_fold_words_and_keep_acronyms():
    terms = ["zinc", "PVC", "NO", "AIDS", "DNA adduct"]
    text = "THERE IS NO ZINC IN HEARING AIDS, PVC OR DNA ADDUCTS."
    assert words_found(terms, text) == ["ZINC", "PVC", "DNA ADDUCTS"]
    assert words_found(terms, "NO TREATMENT OF AIDS\n\nWe gave NO in AIDS.") == ["AIDS", "NO", "AIDS"]


def test_a_symbol_is_neither_a_unit_nor_a_function_word():
    text = "In a flask put 5 mg of Mg, As and In as salts. Mg burns."
    assert words_found(["Mg", "In", "as", "A"], text) == ["Mg", "As", "In", "Mg"]
    assert words_found(["mg"], text) == ["mg", "Mg", "Mg"]


def test_a_short_form_takes_its_long_forms_class_within_its_document():
    lists = {"DRUG": ["dopamine", "PD"], "DISEASE": ["disease"]}
    text = "DA fell. Dopamine (DA) is low in Parkinson's disease (PD; n = 3). PD and data (DT) differ."
    assert found(lists, text) == [
        *[("DA", "DRUG"), ("Dopamine", "DRUG"), ("DA", "DRUG")],
        *[("disease", "DISEASE"), ("PD", "DISEASE"), ("PD", "DISEASE")],
    ]
    assert ("DA", "DRUG") not in found(lists, text, abbreviations=False)
    assert set(matcher_for(lists).find([text, "DA fell."])["document"].to_pylist()) == {0}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Some bile acids (BAs) and one BA", ["bile acids", "BAs", "BA"]),
        ("We gave dopamine(DA) twice", ["dopamine", "DA"]),
        ("İİİ gave dopamine (DA)", ["dopamine", "DA"]),
        ("We gave dopamine (IV) twice", ["dopamine"]),
        ("A dopamine receptor (DR) was found", ["dopamine"]),
        ("(DA) dopamine (", ["dopamine"]),
    ],
)
def test_what_counts_as_a_definition(text, expected):
    assert words_found(["dopamine", "bile acid"], text) == expected


@pytest.mark.parametrize(("origin", "count"), [("learned", 0), ("seed", 2), ("accepted", 2)])
def test_a_short_form_of_no_class_is_tagged_only_if_the_user_gave_it(origin, count):
    lexicon = pa.table({"class": ["DISEASE"], "key": ["MS"], "term": ["MS"], "origin": [origin]})
    spans = Matcher(lexicon, abbreviations=True).find(["By mass spectrometry (MS), MS peaks", "She has MS."])
    assert spans["document"].to_pylist() == [0] * count + [1]


def test_empty_inputs_and_pickling():
    assert len(matcher_for({"X": []}).find(["tin"])) == 0
    matcher = pickle.loads(pickle.dumps(matcher_for({"X": ["tin", " "]})))
    assert [len(matcher.find(texts)) for texts in ([], ["", " "], ["tin"])] == [0, 0, 1]


def brute_force(classes, words):
    """Every stretch of words tried in turn, longest first; a word keeps the first class that claims it."""
    starts = [sum(len(word) + 1 for word in words[:index]) for index in range(len(words) + 1)]
    stretches = [(first, end) for end in range(len(words) + 1) for first in range(end)]
    owners = [None] * len(words)
    for first, end in sorted(stretches, key=lambda s: (starts[s[0]] - starts[s[1]], s[0])):
        name = classes.get(" ".join(words[first:end]).removesuffix("s"))
        if name and set(owners[first:end]) <= {None, name}:
            owners[first:end] = [name] * (end - first)
    spans = []
    for index, name in enumerate(owners):
        if name and index and owners[index - 1] == name:
            spans[-1][1] = starts[index + 1] - 1
        elif name:
            spans.append([starts[index], starts[index + 1] - 1, name])
    return spans


WORDS = ["zinc", "acid", "borate", "salt"]
TERMS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
TEXTS = st.lists(st.sampled_from([*WORDS, "acids", "with", ","]), max_size=14)


@settings(max_examples=300)
@given(st.dictionaries(TERMS, st.sampled_from("ABC"), min_size=1, max_size=12), st.lists(TEXTS, max_size=3))
def test_agrees_with_brute_force(classes, texts):
    lexicon = lexicon_of({name: [term for term in classes if classes[term] == name] for name in "CAB"})
    spans = (
        Matcher(lexicon, abbreviations=True).find([" ".join(words) for words in texts]).drop_columns("term")
    )
    expected = [[index, *span] for index, words in enumerate(texts) for span in brute_force(classes, words)]
    assert [list(span.values()) for span in spans.to_pylist()] == expected
