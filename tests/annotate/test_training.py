import gzip

import pytest
from typer.testing import CliRunner

from lexdb.annotate.builtin import BuiltinAnnotator
from lexdb.annotate.examples import retokenized
from lexdb.annotate.lemmas import learn_lemma_rules, lemmatize
from lexdb.annotate.training import read_treebank, train_tagger
from lexdb.cli.tagger import app
from lexdb.errors import InputError, UsageError
from lexdb.read.document import GivenToken
from tests.annotate.rows import TREEBANK, rows_of


def test_the_command_learns_a_gzipped_treebank(tmp_path):
    packed, model = tmp_path / "tiny.conllu.gz", tmp_path / "model"
    packed.write_bytes(gzip.compress(TREEBANK.read_bytes()))
    result = CliRunner().invoke(app, [str(packed), "-o", str(model)])
    [document] = read_treebank(TREEBANK)
    gold = [token for sentence in document.sentences for token in sentence]
    assert f"Trained on {len(gold)} words" in result.stderr
    [rows] = rows_of(BuiltinAnnotator(model).annotate([document.text]))
    right = [row["tag"] == token.tag for row, token in zip(rows, gold, strict=True)]
    assert sum(right) > 0.9 * len(gold)
    assert set(tmp_path.iterdir()) == {packed, model}


def test_the_seed_decides_the_model(tmp_path):
    def trained(seed):
        train_tagger([TREEBANK], tmp_path / "model.npz", seed=seed, epochs=1, progress=shares.append)
        return (tmp_path / "model.npz").read_bytes()

    shares = []
    first = trained(1)
    assert shares == sorted(shares) and 0.9 < shares[-1] <= 1
    assert first == trained(1) != trained(2)


def test_mistakes_write_nothing(tmp_path):
    other = tmp_path / "notes.conllu"
    other.write_text("not a treebank\n")
    with pytest.raises(UsageError, match="not a tagger model"):
        train_tagger([TREEBANK], other)
    with pytest.raises(UsageError, match="Cannot write"):
        train_tagger([TREEBANK], tmp_path / "missing" / "model.npz")
    with pytest.raises(InputError, match="10 columns"):
        train_tagger([other], tmp_path / "model.npz")
    assert list(tmp_path.iterdir()) == [other]
    assert other.read_text() == "not a treebank\n"


def test_tags_carry_over_to_our_tokens():
    gold = [(0, 2, "NN"), (2, 3, "HYPH"), (3, 4, "CD"), (5, 17, "JJ"), (18, 23, "NNS")]
    tokens = [GivenToken(start, end, "", tag) for start, end, tag in gold]
    assert list(retokenized("IL-2 drug-treated cells", [tokens])) == [
        [("IL-2", "NN"), ("drug", "NN"), ("-treated", "JJ"), ("cells", "NNS")]
    ]


def test_lemma_rules_generalise_and_keep_exceptions():
    pairs = "walked walk,mixed mix,poured pour,dried dry,tried try,went go"
    rules = learn_lemma_rules((word, "VBD", lemma) for word, lemma in map(str.split, pairs.split(",")))
    found = [lemmatize(word, "VBN", rules) for word in ("boiled", "fried", "went", "bent")]
    assert found == ["boil", "fry", "go", "bent"]
