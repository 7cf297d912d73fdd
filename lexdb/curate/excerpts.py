"""The stored tokens that bear on some terms, in the form that the tagger reads.

Tokenizing is nearly all of tagging's work and ingestion has done it, so a search starts from its tokens.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.arrays import matches, renumber
from lexdb.annotate.tokens import Flags, Ints, Segmentation
from lexdb.bootstrap.stored_text import document_ranges
from lexdb.extract.keys import keys_of_words, word_keys
from lexdb.store import Store
from lexdb.tag.abbreviations import find_definitions
from lexdb.tag.keyed_text import KeyedText, _acronyms

_RANGE_TOKENS = 5_000_000
_DEFINITION = np.arange(-16, 2)  # around a short form: the longest long form, and both brackets


@dataclass(frozen=True)
class Excerpt:
    """What is left out parts the tokens as the end of a sentence would."""

    text: KeyedText  # its documents are the corpus's ids
    sentence: Ints  # per token


def excerpts(store: Store, keys: Iterable[str], *, abbreviations: bool = False) -> Iterator[Excerpt]:
    """For a range of documents at a time, enough of the text to find every use of the keys."""
    words = {word for key in keys for word in key.split(" ")}
    stems = pa.table({"stem": pa.array(words | {word_keys(word)[1] for word in words}, pa.string())})
    for first, last in document_ranges(store, tokens=_RANGE_TOKENS):
        tokens = store.query("curate/range_tokens", first=first, last=last)
        if not tokens:
            continue
        form = tokens["form_id"].to_numpy()
        lowest, highest = int(form.min()), int(form.max())
        forms = store.query(
            "curate/range_forms", first=lowest, last=highest, stems=stems, abbreviations=abbreviations
        )
        form = form - lowest
        is_kept = np.asarray(forms["is_sought"]).take(form)
        if not is_kept.any():
            continue
        if abbreviations:
            is_kept[_abbreviating(forms, form, tokens["document_id"].to_numpy(), is_kept)] = True
        # Whether "In" is a symbol turns on whether it opens a sentence, so leave no gap before it.
        is_kept[:-1] |= np.asarray(forms["may_be_symbol"]).take(form[1:])
        kept = np.flatnonzero(is_kept)
        texts = _texts(store, first, last) if abbreviations else None
        yield _excerpt(forms, form[kept], tokens.filter(is_kept), np.diff(kept, prepend=-2) > 1, texts)


def _abbreviating(forms: pa.Table, form: Ints, document: Ints, is_sought: Flags) -> Ints:
    """The uses of each short form that a document brackets after a sought word, and their definitions."""
    short_form = forms["short_form"].to_numpy()
    short = np.flatnonzero((short_form != 0).take(form))
    use = short_form[form[short]] + document[short]
    is_bracketed = np.asarray(forms["is_bracket"])[form[short - 1]]
    is_telling = is_bracketed & (is_sought.take(short - 2, mode="clip") | is_sought[short])
    is_used = np.asarray(pc.is_in(use, pa.array(use[is_telling])))
    definitions = short[is_used & is_bracketed, np.newaxis] + _DEFINITION
    return np.append(short[is_used], definitions.clip(0, len(form) - 1))


def _texts(store: Store, first: int, last: int) -> list[str]:
    """By document id, and empty outside the range."""
    texts = [""] * (last + 1)
    for document_id, _, text in store.execute("tag/documents", first=first, last=last).fetchall():
        texts[document_id] = text
    return texts


def _excerpt(
    forms: pa.Table, stored_form: Ints, tokens: pa.Table, follows_gap: Flags, texts: list[str] | None
) -> Excerpt:
    used, form = renumber(stored_form, len(forms))
    forms = forms.take(used)
    encoded = forms["word"].combine_chunks().dictionary_encode()
    words, word = encoded.dictionary, encoded.indices.to_numpy()[form]
    document, sentence, start = (
        tokens[name].to_numpy() for name in ("document_id", "sentence", "start_char")
    )
    opens = follows_gap | (np.diff(document, prepend=-1) != 0) | (np.diff(sentence, prepend=-1) != 0)
    is_capital = np.asarray(forms["is_folded"])[form]
    folded_words, folded = renumber(word[is_capital], len(words))
    reading = word.copy()
    reading[is_capital] = len(words) + folded
    spelled = pa.concat_arrays([words, pc.utf8_lower(words.take(folded_words))])
    inner_keys, last_keys = keys_of_words(spelled)
    segmentation = Segmentation(words, word, start, opens, np.zeros(0, np.int64))
    acronyms = _acronyms(segmentation, document, is_capital, folded_words)
    text = KeyedText(
        inner_keys=inner_keys.to_pylist(),
        last_keys=last_keys.to_pylist(),
        is_capitalised=matches(spelled, r"^\p{Lu}"),
        form=reading,
        acronyms=acronyms,
        acronym_form=word[acronyms],
        start=start,
        end=start + pc.utf8_length(words).to_numpy()[word],
        opens_sentence=opens,
        document=document,
        definitions=None if texts is None else find_definitions(texts, segmentation, document),
    )
    return Excerpt(text, sentence)
