"""The stored corpus as arrays, a bounded range of documents at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexdb.annotate.tokens import Ints
from lexdb.extract.neighbours import Text
from lexdb.store import Store

NO_TERM = -1


@dataclass(frozen=True)
class Stretch:
    text: Text
    form: Ints  # per token
    first: Ints  # per noun phrase: its first token
    last: Ints
    term: Ints


def document_ranges(store: Store, *, tokens: int) -> list[tuple[int, int]]:
    return store.execute("patterns/token_ranges", tokens=tokens).fetchall()


def stretches(store: Store) -> Iterator[Stretch]:
    """Contexts are made of the words in the temporary table `form_words`."""
    words = store.execute("patterns/number_words").fetchnumpy()
    spelled = store.connection.execute(
        "select spelling_id, term_id from spelling_terms where is_noun"
    ).fetchnumpy()
    term_of = np.full(store.value("select count(*) from spellings"), NO_TERM, dtype=np.int32)
    term_of[spelled["spelling_id"]] = spelled["term_id"]
    for first, last in document_ranges(store, tokens=2_000_000):
        tokens = store.execute("patterns/range_tokens", first=first, last=last).fetchnumpy()
        phrases = store.execute("patterns/range_phrases", first=first, last=last).fetchnumpy()
        form = tokens["form_id"]
        document, sentence = tokens["document_id"], tokens["sentence"]
        opens_sentence = (np.diff(document, prepend=-1) != 0) | (np.diff(sentence, prepend=0) != 0)
        text = Text.of(words["word_id"][form], words["is_determiner"][form], opens_sentence)
        opening = np.searchsorted(document, phrases["document_id"])
        start = opening + phrases["serial"] - tokens["serial"][opening]
        term = term_of[phrases["spelling_id"]]
        kept = term != NO_TERM
        yield Stretch(text, form, start[kept], (start + phrases["words"] - 1)[kept], term[kept])
