from itertools import pairwise
from pathlib import Path

TREEBANK = Path(__file__).parents[2] / "fixtures" / "treebank" / "tiny.conllu"


def rows_of(tokens):
    """Per document, a dictionary per token."""
    table = tokens.forms.take(tokens.form).append_column("start", [tokens.start])
    table = table.append_column("opens", [tokens.opens_sentence])
    if tokens.head is not None:
        table = table.append_column("head", tokens.head).append_column("deprel", tokens.deprel)
    rows = table.to_pylist()
    return [rows[first:end] for first, end in pairwise(tokens.document_bounds)]
