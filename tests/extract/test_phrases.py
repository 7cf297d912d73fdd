import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.extract.keys import term_keys
from lexdb.extract.phrases import LONGEST_PHRASE
from tests.extract.found import phrase_rows, phrases, tagged_phrases


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The aqueous zinc\nchloride solution is clear.", ["aqueous zinc chloride solution"]),
        ("We added poly(vinyl\n alcohol).", ["poly(vinyl alcohol)"]),
        ("Said wetting agent holds a chlorinated paraffin.", ["wetting agent", "chlorinated paraffin"]),
        ("Crohn's disease resembles type 2 diabetes.", ["Crohn's disease", "type 2 diabetes"]),
        ("It binds angiotensin II and cytochrome c.", ["angiotensin II", "cytochrome c"]),
        ("We saw cocaine-induced seizures.", ["cocaine", "seizures"]),
        ("Rats got 10 mg/kg morphine p.o. for 2 h.", ["Rats", "morphine"]),
        ("We used age- and sex-matched controls, e.g. twins.", ["sex", "controls", "twins"]),
        ("It holds Mg and Cl- (see Fig. 2), for example.", ["Mg", "Cl-"]),
        ("It grows in E. coli.", ["E. coli"]),
        ("THE POLICE FOUND A CAR BOMB.", ["police", "car bomb"]),
        ("", []),
    ],
)
def test_phrases(text, expected):
    assert phrases(text) == expected


@pytest.mark.parametrize(
    ("split", "text"),
    [
        ("We/PRP added/VBD beta/NN+-/HYPH+carotene/NN+./.", "We added beta-carotene."),
        ("We/PRP added/VBD 2,4/CD+-/HYPH+dinitrophenol/NN+./.", "We added 2,4-dinitrophenol."),
        ("It/PRP binds/VBZ IL/NN+-/HYPH+2/CD receptors/NNS+./.", "It binds IL-2 receptors."),
        ("It/PRP is/VBZ N/NN+-/HYPH+methyl/NN+-/HYPH+D/NN+-/HYPH+aspartate/NN", "It is N-methyl-D-aspartate"),
        ("We/PRP saw/VBD cocaine/NN+-/HYPH+induced/VBN seizures/NNS", "We saw cocaine-induced seizures"),
        ("We/PRP saw/VBD IL/NN+-/HYPH+2/CD+-/HYPH+dependent/JJ growth/NN", "We saw IL-2-dependent growth"),
        ("It/PRP is/VBZ a/DT cross/AFX+-/HYPH+linked/VBN polymer/NN", "It is a cross-linked polymer"),
        ("We/PRP used/VBD 10/CD+-/HYPH+20/CD rats/NNS", "We used 10-20 rats"),
        ("We/PRP used/VBD zinc/NN -/HYPH a/DT metal/NN", "We used zinc - a metal"),
    ],
)
def test_split_hyphens_give_the_phrases_of_built_in_tokens(split, text):
    assert tagged_phrases(split) == phrases(text) != []


def test_a_long_run_of_nouns_is_cut():
    found = tagged_phrases("tin/NN " * (2 * LONGEST_PHRASE + 1) + "hot/JJ")
    assert [len(phrase.split()) for phrase in found] == [LONGEST_PHRASE, LONGEST_PHRASE, 1]


def test_a_phrase_with_too_many_tokens_to_store_is_dropped():
    assert tagged_phrases("Ala/NN+-/HYPH+" * 70 + "Gly/NN binds/VBZ zinc/NN") == ["zinc"]


FRAGMENTS = [
    "tin", "acids", "Zinc", "NaF", "RIFLES", "E.", "coli", "'s", "the", "of", "and", "or", "other", "5", "mg",
    "II", "is", "red", "é", "𝛼", "poly(vinyl", "alcohol)", *" ,;.()-/\n\u00a0\u200b", "-free", ", ", " and ",
]  # fmt: skip
TEXT = st.lists(
    st.tuples(st.sampled_from(FRAGMENTS), st.sampled_from([" ", " ", ""])).map("".join), max_size=15
)
TEXTS = st.lists(TEXT.map("".join), min_size=1, max_size=5)


@settings(max_examples=100)
@given(TEXTS)
def test_a_phrase_is_a_slice_of_its_text_and_its_spelling_has_its_key(texts):
    for text, rows in zip(texts, phrase_rows(texts), strict=True):
        end = 0
        for row in rows:
            assert row["start_char"] >= end
            end = row["start_char"] + row["characters"]
            written = text[row["start_char"] : end]
            assert visible(written) == visible(row["text"])
            assert term_keys([row["text"]]).to_pylist() == [row["key"]]


def visible(text):
    return "".join(text.replace("\u200b", "").lower().split())


@settings(max_examples=50)
@given(TEXTS)
def test_phrases_and_coordinations_do_not_depend_on_the_batch(texts):
    assert phrase_rows(texts) == [phrase_rows([text])[0] for text in texts]
