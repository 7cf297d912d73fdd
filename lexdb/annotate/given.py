"""Tokens from documents that are already annotated, by their file or by Stanza."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from lexdb.annotate.tokens import Tokens
from lexdb.read.document import GivenToken

FORM_SCHEMA = pa.schema([("word", pa.string()), ("tag", pa.string()), ("lemma", pa.string())])
_GREATEST_HEAD = np.iinfo(np.int16).max


def tokens_from_sentences(texts: Sequence[str], documents: Sequence[list[list[GivenToken]]]) -> Tokens:
    """Flatten each text's sentences. Lemmas are lower-cased, and a missing one is the word."""
    forms: dict[tuple[str, str, str], int] = {}
    form: list[int] = []
    start: list[int] = []
    heads: list[int | None] = []
    deprels: list[str | None] = []
    openers: list[int] = []
    bounds = [0]
    for text, sentences in zip(texts, documents, strict=True):
        for sentence in filter(None, sentences):
            openers.append(len(form))
            is_parsed = len(sentence) <= _GREATEST_HEAD and all(token.head is not None for token in sentence)
            for token in sentence:
                word = text[token.start : token.end]
                form.append(forms.setdefault((word, token.tag, (token.lemma or word).lower()), len(forms)))
                start.append(token.start)
                heads.append(token.head if is_parsed else None)
                deprels.append(token.deprel if is_parsed else None)
        bounds.append(len(form))
    opens_sentence = np.zeros(len(form), np.bool_)
    opens_sentence[openers] = True
    any_parsed = any(head is not None for head in heads)
    return Tokens(
        forms=pa.table([[row[column] for row in forms] for column in range(3)], schema=FORM_SCHEMA),
        form=np.array(form, np.int32),
        start=np.array(start, np.int32),
        opens_sentence=opens_sentence,
        document_bounds=np.array(bounds, np.int64),
        head=pa.array(heads, pa.int16()) if any_parsed else None,
        deprel=pa.array(deprels, pa.string()) if any_parsed else None,
    )
