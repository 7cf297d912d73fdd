from lexdb.annotate.given import tokens_from_sentences
from lexdb.read.document import GivenToken
from tests.annotate.rows import rows_of


def test_parsed_and_unparsed_sentences_share_forms():
    parsed = [GivenToken(0, 5, "Salt", "NNS", 2, "nsubj"), GivenToken(6, 10, "melt", "VBP", 0, "root")]
    unparsed = [GivenToken(1, 6, "salt", "NNS")]
    tokens = tokens_from_sentences(["Salts melt", "", " Salts"], [[parsed, []], [], [unparsed]])
    assert tokens.forms.num_rows == 2
    assert [[tuple(row.values()) for row in rows] for rows in rows_of(tokens)] == [
        [("Salts", "NNS", "salt", 0, True, 2, "nsubj"), ("melt", "VBP", "melt", 6, False, 0, "root")],
        [],
        [("Salts", "NNS", "salt", 1, True, None, None)],
    ]


def test_no_parses_give_no_columns():
    assert tokens_from_sentences(["tin"], [[[GivenToken(0, 3, "", "NN")]]]).head is None
    assert rows_of(tokens_from_sentences([], [])) == []
