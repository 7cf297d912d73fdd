import shutil
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from lexdb.annotate import stanza_annotator
from lexdb.annotate.annotator import choose_annotator
from lexdb.errors import UsageError
from tests.annotate.rows import rows_of
from tests.annotate.stanza_pipeline import train_pipeline

needs_stanza = pytest.mark.skipif(find_spec("stanza") is None, reason="needs the stanza extra")


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return train_pipeline(tmp_path_factory.mktemp("stanza"))


def annotate(models, texts, *, parse=True):
    documents = rows_of(choose_annotator("stanza", stanza_dir=models, parse=parse).annotate(texts))
    for text, rows in zip(texts, documents, strict=True):
        assert all(text.startswith(row["word"], row["start"]) for row in rows)
        assert "".join("".join(row["word"] for row in rows).split()) == "".join(text.split())
    return documents


@needs_stanza
def test_tags_lemmas_and_parses(models, monkeypatch, capfd):
    monkeypatch.setattr(stanza_annotator, "_GROUP_CHARACTERS", 40)
    texts = [
        "",
        " 𝛼\n\nMercury is toxic.",
        "The salt was dried in air.",
        "Gold doesn't dissolve in ethanol.",
        " ",
    ]
    capfd.readouterr()
    _, _, salt, gold, _ = annotate(models, texts)
    assert [(row["lemma"], row["tag"], row["head"], row["deprel"]) for row in salt[1:4]] == [
        ("salt", "NN", 4, "nsubj:pass"),
        ("be", "VBD", 4, "aux:pass"),
        ("dry", "VBN", 0, "root"),
    ]
    assert [row["word"] for row in gold[:3]] == ["Gold", "does", "n't"]
    assert capfd.readouterr() == ("", "")


@needs_stanza
def test_a_long_sentence_is_tagged_but_not_parsed(models):
    long, short = annotate(models, ["The bath holds " + "borax and " * 60 + "glycerol.", "Mercury is toxic."])
    assert len(long) > 100 and sum(row["opens"] for row in long) == 1
    assert {row["head"] for row in long} == {None}
    assert long[1]["tag"] == "NN"
    assert [row["head"] for row in short] == [3, 3, 0, 3]


@needs_stanza
def test_without_parsing(models):
    [rows] = annotate(models, ["Mercury is toxic."], parse=False)
    assert [(row["tag"], "head" in row) for row in rows[:2]] == [("NN", False), ("VBZ", False)]
    assert annotate(models, [], parse=False) == []


@needs_stanza
def test_stanza_works_on_one_thread_and_leaves_the_callers_setting(models, monkeypatch):
    import torch

    seen, before = [], torch.get_num_threads()
    monkeypatch.setattr(stanza_annotator, "_tag", lambda word: seen.append(torch.get_num_threads()) or "NN")
    torch.set_num_threads(2)
    annotate(models, ["Mercury is toxic."])
    assert (set(seen), torch.get_num_threads()) == ({1}, 2)
    torch.set_num_threads(before)


def test_a_multiword_token_that_its_words_do_not_spell_stays_whole():
    word = SimpleNamespace(start_char=None, end_char=None)
    token = SimpleNamespace(start_char=3, end_char=8, words=[word, word])
    assert stanza_annotator._word_slices(SimpleNamespace(tokens=[token])) == [(3, 8)]


@needs_stanza
def test_missing_models(models, tmp_path):
    with pytest.raises(UsageError, match=r"no Stanza models.*stanza\.download"):
        choose_annotator("stanza", stanza_dir=tmp_path)
    partial = shutil.copytree(models, tmp_path / "partial", ignore=shutil.ignore_patterns("depparse"))
    with pytest.raises(UsageError, match=r"cannot load.*depparse"):
        annotate(partial, ["Mercury is toxic."])


def test_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(UsageError, match=r"lexdb\[stanza\]"):
        choose_annotator("stanza")
