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
from lexdb.annotate.arrays import cut_strings, matches, ranges, renumber, utf8_bytes
from lexdb.annotate.given import tokens_from_sentences
from lexdb.annotate.tokens import Flags, Ints, Tokens
from lexdb.extract.coordinations import NONE, find_coordinations
from lexdb.extract.keys import in_capital_sentence, keys_of_words, term_keys
from lexdb.extract.phrases import find_phrases, resolve
from lexdb.extract.symbols import Symbols
from lexdb.read.document import GivenToken

Sentences = list[list[GivenToken]]
_MOST_WORDS = np.iinfo(np.int8).max  # in a stored phrase
_PARSES = pa.schema({"document": pa.int32(), "serial": pa.int32(), "head": pa.int16(), "deprel": pa.string()})


@dataclass(frozen=True)
class Analysis:
    token_counts: Ints  # per document
    forms: pa.Table
    tokens: pa.Table
    parses: pa.Table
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
        analyses.append(_tabulate(tokens))
    return analyses


def _tabulate(tokens: Tokens) -> Analysis:
    counts = np.diff(tokens.document_bounds)
    document = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    serial = np.arange(len(document), dtype=np.int32)
    sentence = _within_documents(np.cumsum(tokens.opens_sentence, dtype=np.int32), tokens.document_bounds)
    forms, form = _keyed_forms(tokens)
    end = tokens.start + pc.utf8_length(forms["word"]).to_numpy().take(form)
    is_glued = np.append((end[:-1] == tokens.start[1:]) & ~tokens.opens_sentence[1:], False)

    symbols = Symbols.of(tokens, is_glued)
    codes = resolve(symbols.codes)
    starts, ends = find_phrases(codes)
    first, last = symbols.tokens_of(starts, ends)
    fits = last - first < _MOST_WORDS
    starts, ends, first, last = starts[fits], ends[fits], first[fits], last[fits]
    first_conjunct = find_coordinations(codes, starts, ends)
    start_char = tokens.start[first]
    spellings, spelling = _spellings(forms, form, is_glued, first, last)

    return Analysis(
        token_counts=counts,
        forms=forms,
        tokens=pa.table(
            {
                "document": document,
                "sentence": sentence,
                "serial": serial,
                "start_char": tokens.start.astype(np.int32),
                "form": form,
            }
        ),
        parses=_parses(tokens, document, serial),
        spellings=spellings,
        phrases=pa.table(
            {
                "document": document[first],
                "serial": serial[first],
                "words": (last - first + 1).astype(np.int8),
                "start_char": start_char.astype(np.int32),
                "characters": (end[last] - start_char).astype(np.int32),
                "spelling": spelling,
                "coordination": pa.array(serial[first[first_conjunct]], mask=first_conjunct == NONE),
            }
        ),
    )


def _parses(tokens: Tokens, document: Ints, serial: Ints) -> pa.Table:
    if tokens.head is None:
        return _PARSES.empty_table()
    return pa.table([document, serial, tokens.head, tokens.deprel], schema=_PARSES).filter(
        tokens.head.is_valid()
    )


def _within_documents(numbers: Ints, bounds: Ints) -> Ints:
    """Rising numbers, one per token, made to count from 0 in each document."""
    counts = np.diff(bounds)
    numbers -= np.repeat(numbers[bounds[:-1][counts > 0]], counts[counts > 0])
    return numbers


def _keyed_forms(tokens: Tokens) -> tuple[pa.Table, Ints]:
    """The forms with their keys, and each token's. A word keys differently in an all-capital sentence."""
    words = tokens.forms["word"].combine_chunks()
    is_capital = in_capital_sentence(words, tokens.form, tokens.opens_sentence)
    used, form = renumber(tokens.form * np.int64(2) + is_capital, 2 * len(words))
    order, place = _sorting(words.take(used // 2))
    used, form = used[order], place.take(form)
    forms = tokens.forms.take(used // 2).append_column("is_folded", [used % 2 == 1])
    _, keys = keys_of_words(_spelled(forms))
    return forms.append_column("key", keys).append_column("form", [np.arange(len(used))]), form


def _sorting(strings: pa.Array) -> tuple[Ints, Ints]:
    """The order that sorts the strings, in which they compress far better, and each one's place in it."""
    order = pc.sort_indices(strings).to_numpy()
    place = np.empty(len(order), np.int32)
    place[order] = np.arange(len(order))
    return order, place


def _spelled(forms: pa.Table) -> pa.StringArray:
    return pc.if_else(forms["is_folded"], pc.utf8_lower(forms["word"]), forms["word"]).combine_chunks()


def _spellings(
    forms: pa.Table, form: Ints, is_glued: Flags, first: Ints, last: Ints
) -> tuple[pa.Table, Ints]:
    """The distinct spellings of the phrases with their keys, and each phrase's. Each gap is one space."""
    words = _spelled(forms)
    has_gap = matches(words, r"[\s\pZ]")  # "poly(vinyl alcohol)"
    tidied = pc.binary_join(pc.utf8_split_whitespace(words.filter(has_gap)), " ")
    words = pc.replace_with_mask(words, has_gap, tidied)
    token = ranges(first, last + 1)
    bounds = np.concatenate([[0], np.cumsum(last + 1 - first)])
    is_spaced = ~is_glued.take(token)
    is_spaced[bounds[1:] - 1] = False
    choices = pa.concat_arrays([words, pc.binary_join_element_wise(words, "", " ")])
    data, offsets = utf8_bytes(choices.take(form.take(token) + is_spaced * np.int32(len(words))))
    encoded = cut_strings(data, offsets.take(bounds)).dictionary_encode()
    order, place = _sorting(encoded.dictionary)
    texts = encoded.dictionary.take(order).cast(pa.string())
    keys = term_keys(texts.to_numpy(zero_copy_only=False).tolist())
    table = pa.table({"spelling": np.arange(len(texts)), "text": texts, "key": keys})
    return table, place.take(encoded.indices.to_numpy())
