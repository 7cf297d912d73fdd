"""The stored tokens that bear on some terms, in the form that the matcher reads.

Tokenizing is nearly all of tagging's work and ingestion has done it, so a search starts from its tokens.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.arrays import flags, renumber
from lexdb.annotate.tokens import Flags, Ints, Segmentation
from lexdb.bootstrap.stored_text import document_ranges
from lexdb.extract.keys import word_keys
from lexdb.store import Store
from lexdb.tag.abbreviations import Definitions, find_definitions
from lexdb.tag.keyed_text import KeyedText, key_tokens
from lexdb.tag.matcher import Matcher

_RANGE_TOKENS = 3_000_000
_DEFINITION = np.arange(-16, 2)  # around a short form: the longest long form, and both brackets
_IS_SOUGHT, _IS_WHOLE, _MAY_BE_SYMBOL, _IS_BRACKET, _HAS_CAPITAL = 1, 2, 4, 8, 16  # as in range_forms.sql
_WORDS = pa.schema({"word": pa.string(), "is_whole": pa.bool_()})


@dataclass(frozen=True)
class Excerpt:
    """Some of the tokens of a range of documents. A gap parts them as the end of a sentence would."""

    forms: pa.Table  # word and is_folded
    form: Ints  # per token: its row in `forms`
    tokens: pa.Table  # document_id, sentence and start_char
    follows_gap: Flags

    def find(self, matcher: Matcher) -> pa.Table:
        """The matcher's spans: document_id, sentence, start, end, class and term."""
        text = self._keyed(matcher.abbreviations)
        spans = matcher.find_keyed(text)
        token = np.searchsorted(
            _places(text.document, text.start),
            _places(spans["document"].to_numpy(), spans["start"].to_numpy()),
        )
        named = spans.rename_columns({"document": "document_id"})
        return named.add_column(1, "sentence", self.tokens["sentence"].take(token))

    def _keyed(self, abbreviations: bool) -> KeyedText:
        used, form = renumber(self.form, len(self.forms))
        forms = self.forms.take(used)
        encoded = forms["word"].combine_chunks().dictionary_encode()
        words, word = encoded.dictionary, encoded.indices.to_numpy()[form]
        document, sentence, start = (column.to_numpy() for column in self.tokens.columns)
        opens = self.follows_gap | (np.diff(_places(document, sentence), prepend=-1) != 0)
        tokens = Segmentation(words, word, start, opens, np.zeros(0, np.int64))
        text = key_tokens(tokens, document, flags(forms["is_folded"])[form])
        return replace(text, definitions=_definitions(tokens, text.end, document)) if abbreviations else text


def excerpts(store: Store, keys: Iterable[str], *, abbreviations: bool = False) -> Iterator[Excerpt]:
    """For a range of documents at a time, enough of the text to find every use of the keys."""
    store.execute("curate/stems", sought_words=_words_of(keys))
    for first, last in document_ranges(store, tokens=_RANGE_TOKENS):
        tokens = store.query("curate/range_tokens", first=first, last=last)
        if not tokens:
            continue
        form_id = tokens["form_id"].to_numpy()
        lowest, highest = int(form_id.min()), int(form_id.max())
        forms = store.query("curate/range_forms", first=lowest, last=highest, abbreviations=abbreviations)
        row_of = np.zeros(highest + 1, np.int32)
        row_of[forms["form_id"].to_numpy()] = np.arange(len(forms))
        # A look-up for each token is the slow step, so one brings all of its marks.
        marks = forms["marks"].to_numpy()[row_of].take(form_id)
        is_kept = _may_match(marks)
        if not is_kept.any():
            continue
        if abbreviations:
            short = np.flatnonzero(marks & _HAS_CAPITAL != 0)
            short_form = forms["short_form"].to_numpy()[row_of[form_id[short]]]
            use = short_form + tokens["document_id"].to_numpy()[short]
            is_kept[_abbreviating(short, use, marks, is_kept)] = True
        # Whether "In" is a symbol turns on whether it opens a sentence, so leave no gap before it.
        is_kept[:-1] |= marks[1:] & _MAY_BE_SYMBOL != 0
        kept = np.flatnonzero(is_kept)
        yield Excerpt(
            forms=forms.select(["word", "is_folded"]),
            form=row_of[form_id[kept]],
            tokens=tokens.drop_columns("form_id").take(kept),
            follows_gap=np.diff(kept, prepend=-2) > 1,
        )


def _words_of(keys: Iterable[str]) -> pa.Table:
    """A stored form has only the key of a last word, so the others go by that too."""
    split = [key.split(" ") for key in keys]
    inner = {word for words in split for word in words[:-1]}
    parts = inner | {word_keys(word)[1] for word in inner} | {words[-1] for words in split if len(words) > 1}
    wholes = [words[0] for words in split if len(words) == 1]
    return pa.table([[*wholes, *parts], [True] * len(wholes) + [False] * len(parts)], schema=_WORDS)


def _may_match(marks: Ints) -> Flags:
    """Per token: whether it is a term, or a term's word beside another such."""
    is_paired = marks[1:] & marks[:-1] & _IS_SOUGHT != 0
    may_match: Flags = marks & _IS_WHOLE != 0
    may_match[1:] |= is_paired
    may_match[:-1] |= is_paired
    return may_match


def _abbreviating(short: Ints, use: Ints, marks: Ints, may_match: Flags) -> Ints:
    """The uses and definitions of each short form that may be a term, or is bracketed after what may be.

    `short` lists the tokens that could be one. Their `use` is equal for one short form in one document.
    """
    is_bracketed = marks[short - 1] & _IS_BRACKET != 0
    is_telling = is_bracketed & (may_match.take(short - 2, mode="clip") | may_match[short])
    is_used = flags(pc.is_in(use, pa.array(use[is_telling])))
    definitions = short[is_used & is_bracketed, np.newaxis] + _DEFINITION
    return np.append(short[is_used], definitions.clip(0, len(marks) - 1))


def _definitions(tokens: Segmentation, end: Ints, document: Ints) -> Definitions:
    """Found in a text put together from the tokens, which is far quicker than reading the documents."""
    is_spaced = np.append(tokens.start[1:] != end[:-1], True)
    spaced = pc.binary_join_element_wise(tokens.words, " ", "")
    pieces = pa.concat_arrays([tokens.words, spaced]).take(tokens.word + is_spaced * len(tokens.words))
    text = pc.binary_join(pa.ListArray.from_arrays([0, len(pieces)], pieces), "")[0].as_py()
    lengths = end - tokens.start + is_spaced
    joined = replace(tokens, start=np.cumsum(lengths) - lengths)
    return find_definitions([text] * (int(document[-1]) + 1), joined, document)


def _places(document: Ints, offset: Ints) -> Ints:
    """One sortable number for each pair."""
    return (document.astype(np.int64) << 32) + offset
