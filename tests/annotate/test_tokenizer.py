from itertools import pairwise

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.annotate import chunks
from lexdb.annotate.chunks import BLANKS, LONGEST_TOKEN
from lexdb.annotate.pieces import find_pieces
from lexdb.annotate.tokenizer import tokenize


def tokens_of(texts):
    """Per text: (word, start, opens a sentence) for each token."""
    found = tokenize(texts)
    words = found.words.take(found.word).to_pylist()
    rows = list(zip(words, found.start.tolist(), found.opens_sentence.tolist(), strict=True))
    return [rows[first:end] for first, end in pairwise(found.document_bounds)]


def words_of(text):
    return [word for word, _, _ in tokens_of([text])[0]]


TERMS = [
    "2,4-dichlorophenol", "iron(III)", "poly(vinyl alcohol)", "poly(D,L-lactic acid)", "and/or",
    "(S)-nicotine", "N,N'-dimethylurea", "(1R,2S)-ephedrine", "benzo[a]pyrene", "pyrido[2,3-d]pyrimidine",
    "Ca2+", "Ca(OH)2",
    "1,000.5", "w/w", "U.S.", "5'", "cross-linked", "O-ring", "Sjo\u0308gren", "hydro\u00adgen", "-induced",
    "copper|/|zinc", "zinc|;|cobalt", "ethanol|,|2-propanol", "cocaine|-induced", "zinc|-free", "Crohn|'s",
    "Crohn|’s", "ZINC|-FREE", "polymer|(|s|)", "dopamine|(|DA|)", "(|iron(III)|)", "“|tin|”", "tin|—|lead",
    "do|n't", "can|not", "5|%", "patients|'", "cisplatin|+|taxol", "https://example.org/a?b=1",
]  # fmt: skip


@pytest.mark.parametrize("marked", TERMS)
def test_a_term_splits_the_same_alone_and_in_a_sentence(marked):
    term, words = marked.replace("|", ""), marked.split("|")
    assert words_of(term) == words
    assert words_of(f"We used {term}, too") == ["We", "used", *words, ",", "too"]
    assert words_of(f"with ({term} here)") == ["with", "(", *words, "here", ")"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("E. coli grew", "E. coli grew"),
        ("by John F. Kennedy", "by John F. Kennedy"),
        ("vitamin K. Two", "vitamin K . Two"),
        ("Formula I. Zinc", "Formula I . Zinc"),
        ("No. 5 had no NO.", "No. 5 had no NO ."),
        ("cells(see the table)", "cells ( see the table )"),
        ("\ufeffnitric\u00a0acid\u2003or\u3000tin", "nitric acid or tin"),
    ],
)
def test_words_in_context(text, words):
    assert words_of(text) == words.split()


@pytest.mark.parametrize(
    "marked",
    [
        "They lacked vitamin K. |Two had hepatitis B.",
        "The salt was NaF. |Zinc was absent.",
        "Use a ketone, e.g. Acetone R, as in Fig. 2 of Smith et al. (1990).",
        "1. A method of claim 7. |2. The method of claim 1.",
        "It holds tin, lead, etc. |The rest is iron.",
        'He said "stop." |Then he left (quickly). |mRNA levels fell!',
        "THE U.S. AND MR. GARCIA MET. |THEY AGREED.",
        "A title\n\n|and a paragraph\r\n\r\n|and one\n\u00a0\n|more",
        "Mix the nitric\nacid with the nitric\r\nacid.",
        "The wrapped line runs to the margin and names the city called\nParis in the middle of a sentence.",
        "Field of the invention\n|Peroxy acids are made by a process that is described below.",
        "It comprises:\n|1. a tank\n|2. a pump",
    ],
)
def test_sentences(marked):
    sentences = marked.split("|")
    starts = [len("".join(sentences[:index])) for index in range(len(sentences))]
    assert [start for _, start, opens in tokens_of(["".join(sentences)])[0] if opens] == starts


def test_texts_without_words():
    assert tokens_of([]) == []
    assert tokens_of([""]) == [[]]
    assert tokens_of(["", " \n", "𝛼 b", ""]) == [[], [], [("𝛼", 0, True), ("b", 2, False)], []]


@pytest.mark.parametrize("unit", ["a", "(", ")(", "a-", "#", "'", "1,", "tin;", "."])
def test_a_long_chunk_is_cut_and_nothing_is_lost(unit):
    words = words_of(unit * 20_000)
    assert "".join(words) == unit * 20_000
    assert max(map(len, words)) <= LONGEST_TOKEN


FRAGMENTS = [
    *" .,;'\"()[]-/\n\r\u00a0\u200b\u2028\x00é𝛼", " ", " ", ". ", "\n", "poly(", "vinyl ", "acid)",
    "E", "K", "No", "1", "tin", "The", "Zinc", "of", "etc.", "e.g.", "'s", "-free", "(s)", "cannot", "www.",
]  # fmt: skip
TEXTS = st.lists(
    st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join) | st.text(max_size=20), max_size=5
)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(TEXTS)
def test_words_are_ordered_slices_that_leave_only_blanks(texts):
    for text, tokens in zip(texts, tokens_of(texts), strict=True):
        position = 0
        for word, start, opens in tokens:
            assert start >= position
            assert word and word == word.strip(BLANKS) == text[start : start + len(word)]
            assert not text[position:start].strip(BLANKS)
            assert opens or position > 0
            position = start + len(word)
        assert not text[position:].strip(BLANKS)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS)
def test_a_text_does_not_depend_on_its_batch(texts):
    assert tokens_of(texts) == [tokens_of([text])[0] for text in texts]


PARTS = [
    *'("%).,;:-/1aNβ“”*',
    "etc",
    "Fig",
    "cannot",
    "12",
    "tin",
    "-free",
    "-Coated",
    "-ring",
    "www",
    "and",
    "or",
]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(PARTS), min_size=1, max_size=5).map("".join), min_size=20, max_size=40)
)
def test_the_array_steps_agree_with_the_rules(runs):
    pieces, sequence = find_pieces(pa.array(runs, pa.large_string()))
    assert pieces.take(sequence).to_pylist() == [piece for run in runs for piece in chunks.split_chunk(run)]
