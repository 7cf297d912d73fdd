import json
from pathlib import Path

import pytest

from lexdb.extract.keys import term_keys
from tests.extract.found import phrase_rows, tagged_rows

CASE_FILE = Path(__file__).parents[2] / "fixtures" / "cases" / "coordinations.jsonl"
CASES = [json.loads(line) for line in CASE_FILE.read_text("utf-8").splitlines()]


def keyed(sets):
    return {frozenset(key.lower() for key in term_keys(terms).to_pylist()) for terms in sets}


def conjuncts(rows):
    sets = {}
    for row in rows:
        sets.setdefault(row["coordination"], []).append(row["text"])
    return [terms for first, terms in sets.items() if first is not None and len(terms) > 1]


def stored_sets(database):
    return [
        terms
        for (terms,) in database.rows("select list(term) from coordination_members group by coordination_id")
    ]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"][:40])
def test_each_case_gives_its_sets(case):
    assert keyed(conjuncts(phrase_rows([case["text"]])[0])) == keyed(case["coordinations"])


def test_ingest_stores_the_sets_of_all_cases(corpus_of):
    database = corpus_of(*(case["text"] for case in CASES))
    assert keyed(stored_sets(database)) == keyed(terms for case in CASES for terms in case["coordinations"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It contains lead and arsenic and tellurium.", ["lead", "arsenic", "tellurium"]),
        ("A diet with a lack of vitamin A, iron and folate is a risk.", ["vitamin A", "iron", "folate"]),
    ],
)
def test_the_noun_guard_agrees_with_the_grammar_on_one_sentence(corpus_of, text, expected):
    assert keyed(stored_sets(corpus_of(text))) == keyed([expected])


def test_the_noun_guard_drops_a_word_that_is_seldom_a_noun(corpus_of):
    database = corpus_of(
        "It holds tin, lead and zinc in a bath, e.g. a tank.", *["These steps lead to a film."] * 3
    )
    assert keyed(stored_sets(database)) == keyed([["tin", "zinc"]])
    assert not database.rows("from terms where term in ('lead', 'in', 'a', 'e.g.')")


def test_equal_sets_are_one_and_a_term_has_its_usual_spelling(corpus_of):
    database = corpus_of("It holds resins and asbestos.", "It holds asbestos or Resin or resin.")
    assert database.rows("select size, frequency from coordinations") == [(2, 2)]
    assert sorted(*stored_sets(database)) == ["asbestos", "resin"]


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("tin/NN and/CC antimony/JJ and/CC bismuth/NN ./.", [["tin", "antimony", "bismuth"]]),
        ("tin/NN ,/, lead/VB ,/, zinc/NN ./.", [["tin", "lead", "zinc"]]),
        ("with/IN arsenic/JJ or/CC tin/NN ./.", [["arsenic", "tin"]]),
        ("tin/NN ,/, zinc/NN and/CC nickel/RB ./.", [["tin", "zinc", "nickel"]]),
        ("tin/NN ,/, however/RB ,/, zinc/NN ./.", []),
        ("tin/NN ,/, dried/VBN ,/, zinc/NN ./.", []),
        ("add/VB water/NN and/CC stir/VB ./.", []),
        ("of/IN organic/JJ and/CC metal/NN salts/NNS ./.", []),
    ],
)
def test_a_lone_word_in_a_conjuncts_slot_is_a_noun(tagged, expected):
    assert conjuncts(tagged_rows(tagged)) == expected


@pytest.mark.parametrize(
    "opening",
    [
        "We use metals including, without limitation,",
        "We use metals including without exception,",
        "Useful metals include, without restriction,",
        "Useful metals include without limitation,",
        "Useful metals include, for example and without limitation,",
        "Useful metals include, but not by way of limitation,",
        "We use metals such as, by way of illustration,",
        "The metals are, in descending order,",
        "The bath holds acids and, in many cases,",
        "However, in rare cases,",
    ],
)
def test_a_parenthetical_prepositional_phrase_is_no_conjunct(opening):
    assert conjuncts(phrase_rows([f"{opening} zinc, tin and copper."])[0]) == [["zinc", "tin", "copper"]]


@pytest.mark.parametrize(
    "opening",
    [
        "Deposits may occur, with",
        "The reaction proceeds without",
        "The bath was pure, without",
        "It is catalysed, for example, by",
        "It is found in ores, including in",
    ],
)
def test_a_list_may_still_be_a_prepositions_object(opening):
    assert conjuncts(phrase_rows([f"{opening} zinc, tin or copper."])[0]) == [["zinc", "tin", "copper"]]
