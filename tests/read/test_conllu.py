import io

import pytest

from lexdb.errors import InputError
from lexdb.read import limits
from lexdb.read.conllu import read_conllu


def row(number, form, tag="NN", head="_"):
    return f"{number}\t{form}\t_\t_\t{tag}\t_\t{head}\t_\t_\t_\n"


def parse(text):
    return list(read_conllu(io.BytesIO(text.encode()), "bank.conllu"))


def words(document):
    return [document.text[token.start : token.end] for sentence in document.sentences for token in sentence]


def test_words_tags_and_parses(samples, read):
    (document,) = read(samples / "treebank.conllu")
    assert document.text == "Salts don't burn.\n\nOils burned."
    assert words(document) == ["Salts", "do", "n't", "burn", ".", "Oils", "burned", "."]
    assert document.sentences[0][0] == (0, 5, "salt", "NNS", 4, "nsubj")
    assert [token[3:] for token in document.sentences[1]] == [
        (tag, None, None) for tag in ("NNS", "VBD", ".")
    ]


def test_words_that_do_not_spell_their_multiword_token_are_still_slices():
    (document,) = parse("# text = won't\n" + row("1-2", "won't") + row(1, "will") + row(2, "not"))
    assert words(document) == ["will", "not"]


def test_a_file_without_document_marks_is_cut_between_sentences(monkeypatch):
    monkeypatch.setattr(limits, "UNMARKED_DOCUMENT_WORDS", 3)
    documents = parse((row(1, "a") + row(2, "b") + "\n") * 5)
    assert [len(document.sentences) for document in documents] == [2, 2, 1]
    assert [document.name for document in documents] == ["bank.conllu", "bank.conllu:7", "bank.conllu:13"]


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("1 a b\n", "10 columns"),
        (row(2, "a"), "blank line"),
        (row(1, "a", "_"), "tag"),
        (row(1, "a", head=9), "head"),
    ],
)
def test_faults_are_named_by_line(bad, reason):
    with pytest.raises(InputError, match=f"bank.conllu, line 3: .*{reason}"):
        parse(row(1, "a") + "\n" + bad)
