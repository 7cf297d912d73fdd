import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.annotate.tokenizer import tokenize
from lexdb.extract.keys import in_capital_sentence, keys_of_words, term_keys, word_keys


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Fatty  Acids", "fatty\nacid"),
        ("Crohn’s disease", "Crohn's diseases"),
        ("ﬂuoride", "fluoride"),
        ("beta‐carotene", "beta-carotene"),
        ("NSAIDs", "NSAID"),
        ("renal calculi", "renal calculus"),
        ("DYNAMITE", "dynamite"),
    ],
)
def test_variants_share_a_key(one, other):
    first, second = term_keys([one, other]).to_pylist()
    assert first == second


@pytest.mark.parametrize(("one", "other"), [("CO", "Co"), ("AIDS", "aids"), ("arms race", "arm race")])
def test_other_terms_do_not(one, other):
    first, second = term_keys([one, other]).to_pylist()
    assert first != second


def test_a_term_without_words_has_an_empty_key():
    assert term_keys(["", " ", "Tin"]).to_pylist() == ["", "", "tin"]
    assert term_keys([]).to_pylist() == []


PARTS = [*"aAsSiIe1-.é ", "men", "mice", "FEET", "ae", "calcul", "Na", "children"]


@given(st.lists(st.lists(st.sampled_from(PARTS), min_size=1, max_size=6).map("".join), max_size=30))
def test_many_words_get_the_keys_that_each_gets_alone(words):
    inner, last = keys_of_words(pa.array(words, pa.string()))
    assert list(zip(inner.to_pylist(), last.to_pylist(), strict=True)) == list(map(word_keys, words))


@pytest.mark.parametrize(
    ("text", "expected"),
    [("THEY SEIZED TNT.", True), ("NO, CO", False), ("They seized TNT.", False), ("12.", False)],
)
def test_capital_sentences(text, expected):
    found = tokenize([text])
    assert set(in_capital_sentence(found.words, found.word, found.opens_sentence)) == {expected}
