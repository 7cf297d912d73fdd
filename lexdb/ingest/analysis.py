"""A worker's job: a batch of texts to the rows that the database stores for them.

Ids count from 0 within the batch. Each batch keeps its own dictionaries of forms and spellings, so
writing one costs the same however large the corpus is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.annotator import Annotator
from lexdb.annotate.given import tokens_from_sentences
from lexdb.annotate.tokens import Flags, Ints, Tokens
from lexdb.extract.coordinations import NONE, find_coordinations
from lexdb.extract.keys import in_capital_sentence, term_keys, word_keys
from lexdb.extract.phrases import find_phrases
from lexdb.extract.symbols import Symbols
from lexdb.read.document import GivenToken

Sentences = list[list[GivenToken]]


@dataclass(frozen=True)
class Analysis:
    token_counts: Ints  # per document
    forms: pa.Table
    tokens: pa.Table
    spellings: pa.Table
    phrases: pa.Table


def analyse(annotator: Annotator, texts: Sequence[str], given: Sequence[Sentences | None]) -> list[Analysis]:
    """One analysis per stretch of documents that all came annotated, or all did not."""
    analyses = []
    for is_raw, stretch in groupby(range(len(texts)), key=lambda document: given[document] is None):
        documents = list(stretch)
        own_texts = [texts[document] for document in documents]
        if is_raw:
            tokens = annotator.annotate(own_texts)
        else:
            tokens = tokens_from_sentences(own_texts, [given[document] or [] for document in documents])
        analyses.append(_tabulate(own_texts, tokens))
    return analyses


def _tabulate(texts: Sequence[str], tokens: Tokens) -> Analysis:
    counts = np.diff(tokens.document_bounds)
    document = np.repeat(np.arange(len(texts), dtype=np.int32), counts)
    first_token = tokens.document_bounds[:-1][document]
    position = (np.arange(len(document)) - first_token).astype(np.int32)
    sentence = np.cumsum(tokens.opens_sentence, dtype=np.int32)
    words = tokens.forms["word"].combine_chunks()
    is_capital = in_capital_sentence(words, tokens.form, tokens.opens_sentence)
    forms, form = _keyed_forms(tokens, is_capital)

    symbols = Symbols.of(tokens)
    starts, ends = find_phrases(symbols.codes)
    first_conjunct = find_coordinations(symbols.codes, starts, ends)
    first, last = symbols.token[starts], symbols.token[ends - 1]
    start_char = tokens.start[first]
    end_char = tokens.start[last] + pc.utf8_length(words).to_numpy()[tokens.form[last]]
    spellings, spelling = _spellings(texts, document[first], start_char, end_char, is_capital[first])

    return Analysis(
        token_counts=counts,
        forms=forms,
        tokens=pa.table(
            {
                "document": document,
                "sentence": sentence - sentence[first_token],
                "position": position,
                "start_char": tokens.start.astype(np.int32),
                "form": form,
                "head": pa.nulls(len(form), pa.int16()) if tokens.head is None else tokens.head,
                "deprel": pa.nulls(len(form)) if tokens.deprel is None else tokens.deprel,
            }
        ),
        spellings=spellings,
        phrases=pa.table(
            {
                "document": document[first],
                "position": position[first],
                "words": (last - first + 1).astype(np.int8),
                "start_char": start_char.astype(np.int32),
                "characters": (end_char - start_char).astype(np.int32),
                "spelling": spelling,
                "coordination": pa.array(position[first[first_conjunct]], mask=first_conjunct == NONE),
            }
        ),
    )


def _keyed_forms(tokens: Tokens, is_capital: Flags) -> tuple[pa.Table, Ints]:
    """The forms with their keys, and each token's. A word keys differently in an all-capital sentence."""
    variant = tokens.form * 2 + is_capital
    is_used = np.bincount(variant, minlength=2 * len(tokens.forms)) > 0
    used = np.flatnonzero(is_used)
    forms = tokens.forms.take(used // 2)
    is_folded = used % 2 == 1
    spelled = pc.if_else(is_folded, pc.utf8_lower(forms["word"]), forms["word"]).to_pylist()
    keys = pa.array([word_keys(word)[1] for word in spelled], pa.string())
    columns = {name: forms[name] for name in ("word", "tag", "lemma")}
    table = pa.table({"form": np.arange(len(used)), **columns, "key": keys, "is_folded": is_folded})
    return table, (np.cumsum(is_used, dtype=np.int32) - 1)[variant]


def _spellings(
    texts: Sequence[str], document: Ints, start: Ints, end: Ints, is_capital: Flags
) -> tuple[pa.Table, Ints]:
    """The distinct spellings of the phrases with their keys, and each phrase's."""
    places = zip(document.tolist(), start.tolist(), end.tolist(), strict=True)
    written = pa.array([texts[index][first:last] for index, first, last in places], pa.string())
    if is_capital.any():
        written = pc.if_else(is_capital, pc.utf8_lower(written), written)
    encoded = written.dictionary_encode()
    distinct = pc.binary_join(pc.utf8_split_whitespace(encoded.dictionary), " ")
    keys = term_keys(distinct.to_pylist())
    table = pa.table({"spelling": np.arange(len(distinct)), "text": distinct, "key": keys})
    return table, encoded.indices.to_numpy()
