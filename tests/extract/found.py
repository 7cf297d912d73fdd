"""What a worker finds in texts, in plain Python values."""

from lexdb.annotate.builtin import BuiltinAnnotator
from lexdb.ingest.analysis import analyse
from lexdb.read.document import GivenToken


def phrase_rows(texts, given=None):
    """Per text, a dictionary per phrase, with its spelling and key."""
    rows = [[] for _ in texts]
    for analysis in analyse(BuiltinAnnotator(), texts, given or [None] * len(texts)):
        spellings = analysis.spellings.drop_columns("spelling").to_pylist()
        for phrase in analysis.phrases.to_pylist():
            spelling = spellings[phrase.pop("spelling")]
            document = phrase.pop("document")
            for column in ("serial", "coordination"):  # both count on through the batch
                if phrase[column] is not None:
                    phrase[column] -= int(analysis.token_counts[:document].sum())
            rows[document].append(phrase | spelling)
    return rows


def phrases(text):
    return [row["text"] for row in phrase_rows([text])[0]]


def tagged_rows(tagged):
    """The phrases of "word/TAG word/TAG"; a + in place of the space glues two tokens."""
    text, tokens = "", []
    for run in tagged.split():
        for token in run.split("+"):
            word, tag = token.rsplit("/", 1)
            tokens.append(GivenToken(len(text), len(text) + len(word), word, tag, None, None))
            text += word
        text += " "
    return phrase_rows([text], [[tokens]])[0]


def tagged_phrases(tagged):
    return [row["text"] for row in tagged_rows(tagged)]
