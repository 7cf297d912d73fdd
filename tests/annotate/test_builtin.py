import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.annotate import tagger
from lexdb.annotate.annotator import choose_annotator
from lexdb.annotate.builtin import BUNDLED_MODEL, BuiltinAnnotator, load_tagger
from lexdb.errors import InputError, UsageError
from tests.annotate.rows import TREEBANK, rows_of

TEXTS = [line.removeprefix("# text = ") for line in TREEBANK.read_text().splitlines() if "# text" in line]


def annotate(texts):
    return rows_of(BuiltinAnnotator().annotate(texts))


@pytest.mark.parametrize(
    ("text", "word", "tag", "lemma"),
    [
        ("The bath holds vorbazine, trelmic acid and quindal.", "quindal", "NN", "quindal"),
        ("Patients given zolpravir developed pharnitis.", "zolpravir", "NN", "zolpravir"),
        ("The method of claim 1, wherein said polymer is dried.", "said", "DT", "said"),
        ("The minister said that he would go.", "said", "VBD", "say"),
        ("THE POLICE SEIZED RIFLES, GRENADES AND DYNAMITE.", "RIFLES", "NNS", "rifle"),
        ("There was no rise in NO.", "NO", "NN", "no"),
        ("A model of cocaine-induced seizures.", "-induced", "JJ", "-induced"),
        ("It was Crohn’s disease.", "’s", "POS", "’s"),
        ("It is heated to slowly dissolve tin.", "to", "TO", "to"),
        ("Water is added to the tin.", "to", "IN", "to"),
        ("The salts were dried.", "were", "VBD", "be"),
        ("The salts were dried.", "dried", "VBN", "dry"),
        ("The mixture is being stirred.", "stirred", "VBN", "stir"),
        ("The resin was chlorinated twice.", "chlorinated", "VBN", "chlorinate"),
        ("It comprises tin; lead is absent.", "comprises", "VBZ", "comprise"),
        ("It comprises tin; lead is absent.", ";", ":", ";"),
        ("Tin (a metal) melts.", "(", "-LRB-", "("),
    ],
)
def test_tags_and_lemmas(text, word, tag, lemma):
    assert [(row["tag"], row["lemma"]) for row in annotate([text])[0] if row["word"] == word] == [
        (tag, lemma)
    ]


def test_texts_without_words():
    assert annotate([]) == []
    assert annotate(["", " "]) == [[], []]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(TEXTS) | st.text(max_size=30), max_size=5))
def test_a_text_does_not_depend_on_its_batch(texts):
    assert annotate(texts) == [annotate([text])[0] for text in texts]


def test_a_batch_with_too_many_words_to_hold_at_once(monkeypatch):
    expected = annotate(TEXTS)
    monkeypatch.setattr(tagger, "_MOST_WORDS", 6)
    assert annotate(TEXTS) == expected


def test_the_bundled_model_is_small_and_its_sums_are_exact():
    assert BUNDLED_MODEL.stat().st_size < 6_000_000
    for layer in load_tagger().layers.values():
        assert np.abs(layer.weights).sum(axis=0).max() * tagger.GREATEST_ACTIVATION < 2**24


def test_an_annotator_travels_without_its_model():
    annotator = choose_annotator("builtin", model=BUNDLED_MODEL)
    sent = pickle.dumps(annotator)
    assert len(sent) < 1000
    assert pickle.loads(sent) == annotator


@pytest.mark.parametrize(
    ("name", "options", "error", "message"),
    [
        ("spacy", {}, UsageError, "builtin or stanza"),
        ("builtin", {"parse": True}, UsageError, "--annotator stanza"),
        ("builtin", {"stanza_dir": "models"}, UsageError, "--annotator stanza"),
        ("stanza", {"model": BUNDLED_MODEL}, UsageError, "--stanza-dir"),
        ("builtin", {"model": "missing.npz"}, InputError, "No such file"),
        ("builtin", {"model": TREEBANK}, InputError, "not a tagger model"),
    ],
)
def test_wrong_choices(name, options, error, message):
    with pytest.raises(error, match=message):
        choose_annotator(name, **options)


def test_a_last_word_is_tagged_without_the_next_document():
    texts = ["This is what it led to", "Dissolve the tin.", "We have to"]
    assert annotate(texts) == [annotate([text])[0] for text in texts]
