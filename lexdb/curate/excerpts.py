"""The stored tokens that bear on some terms, in the form that the matcher reads.

Tokenizing is nearly all of tagging's work and ingestion has done it, so a search starts from its tokens.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.arrays import flags, ranges, renumber
from lexdb.annotate.tokens import Flags, Ints, Segmentation
from lexdb.bootstrap.stored_text import document_ranges
from lexdb.curate.layout import places
from lexdb.extract.keys import LONGEST_ACRONYM, keys_of_words
from lexdb.store import Store
from lexdb.tag.abbreviations import Definitions, find_definitions
from lexdb.tag.keyed_text import KeyedText, key_tokens
from lexdb.tag.matcher import Matcher

_RANGE_TOKENS = 3_000_000
_LONGEST_LONG_FORM = 15  # tokens, and no more than two for each character of its short form
_IS_SOUGHT, _IS_WHOLE, _MAY_BE_SYMBOL, _IS_BRACKET, _HAS_CAPITAL = 1, 2, 4, 8, 16  # as in range_forms.sql
_WORDS = pa.schema({"word": pa.string(), "is_whole": pa.bool_()})


@dataclass(frozen=True)
class Excerpt:
    """Some of the tokens of a range of documents. A gap parts them as the end of a sentence would."""

    forms: pa.Table  # word and is_folded
    form: Ints  # per token: its row in `forms`
    document: Ints  # per token
    sentence: Ints
    start: Ints
    follows_gap: Flags
    cell_bounds: Ints | None  # as in KeyedText, and true wherever they part two neighbours

    def find(self, matcher: Matcher) -> pa.Table:
        """The matcher's spans: document_id, sentence, start, end, class and term."""
        text = self._keyed(matcher.abbreviations)
        spans = matcher.find_keyed(text)
        token = np.searchsorted(
            places(self.document, self.start), places(spans["document"].to_numpy(), spans["start"].to_numpy())
        )
        named = spans.rename_columns({"document": "document_id"})
        return named.add_column(1, "sentence", pa.array(self.sentence[token]))

    def _keyed(self, abbreviations: bool) -> KeyedText:
        used, form = renumber(self.form, len(self.forms))
        forms = self.forms.take(used)
        encoded = forms["word"].combine_chunks().dictionary_encode()
        words, word = encoded.dictionary, encoded.indices.to_numpy()[form]
        document, start = self.document, self.start
        opens = self.follows_gap | (np.diff(places(document, self.sentence), prepend=-1) != 0)
        tokens = Segmentation(words, word, start, opens, np.zeros(0, np.int64))
        text = key_tokens(tokens, document, flags(forms["is_folded"])[form])
        definitions = _definitions(tokens, text.end, document) if abbreviations else None
        return replace(text, definitions=definitions, cell_bounds=self.cell_bounds)


@dataclass(frozen=True)
class _Range:
    """Where each token of some documents is. Its methods take tokens in order."""

    document_ids: Ints
    ends: Ints  # per document: the tokens up to its end
    start: Ints  # per token

    def documents(self, tokens: Ints) -> Ints:
        return np.repeat(self.document_ids, np.diff(np.searchsorted(tokens, self.ends), prepend=0))

    def cell_bounds(self, tokens: Ints, cells: Ints) -> Ints:
        """The indices of those that are the first in their cell, and their number."""
        own = places(self.documents(tokens), self.start[tokens])
        first, last = np.searchsorted(cells, own[[0, -1]], side="right")
        bounds = np.concatenate([[0], np.searchsorted(own, cells[first:last]), [len(own)]])
        distinct: Ints = bounds[np.diff(bounds, prepend=-1) > 0]
        return distinct


def excerpts(
    store: Store, keys: Iterable[str], *, abbreviations: bool = False, cells: Callable[[], Ints] | None = None
) -> Iterator[Excerpt]:
    """For a range of documents at a time, enough of the text to find every use of the keys.

    `cells` gives those of the corpus's `Layout`. Without them, a list's items merge as other neighbours do.
    """
    store.execute("curate/stems", sought_words=_words_of(keys))
    for first, last in document_ranges(store, tokens=_RANGE_TOKENS):
        tokens = store.query("curate/range_tokens", first=first, last=last)
        if not tokens:
            continue
        form_id = tokens["form_id"].to_numpy()
        lowest, highest = int(form_id.min()), int(form_id.max())
        forms = store.query(
            "curate/range_forms",
            first=lowest,
            last=highest,
            abbreviations=abbreviations,
            longest_acronym=LONGEST_ACRONYM,
        )
        row_of = np.zeros(highest + 1, np.int32)
        row_of[forms["form_id"].to_numpy()] = np.arange(len(forms))
        # A look-up for each token is the slow step, so one brings all of its marks.
        marks = forms["marks"].to_numpy()[row_of].take(form_id)
        is_kept = _may_match(marks)
        if not is_kept.any():
            continue
        ids, counts = store.query("curate/range_documents", first=first, last=last).columns
        whole = _Range(ids.to_numpy(), np.cumsum(counts.to_numpy()), tokens["start_char"].to_numpy())
        if abbreviations:
            short = np.flatnonzero(marks & _HAS_CAPITAL != 0)
            row = row_of[form_id[short]]
            use = forms["short_form"].to_numpy()[row] + whole.documents(short)
            length = pc.binary_length(forms["word"]).to_numpy()[row]
            is_kept[_abbreviating(short, use, length, marks, is_kept)] = True
        if cells:
            is_kept[_around_breaks(whole, np.flatnonzero(is_kept), cells())] = True
        # Whether "In" is a symbol turns on whether it opens a sentence, so leave no gap before it.
        is_kept[:-1] |= marks[1:] & _MAY_BE_SYMBOL != 0
        kept = np.flatnonzero(is_kept)
        yield Excerpt(
            forms=forms.select(["word", "is_folded"]),
            form=row_of[form_id[kept]],
            document=whole.documents(kept),
            sentence=tokens["sentence"].to_numpy()[kept],
            start=whole.start[kept],
            follows_gap=_follows_gap(kept),
            cell_bounds=whole.cell_bounds(kept, cells()) if cells else None,
        )


def _words_of(keys: Iterable[str]) -> pa.Table:
    """A stored form has only the key of a last word, so the others go by that too."""
    split = [key.split(" ") for key in keys]
    inner = {word for words in split for word in words[:-1]}
    parts = inner | {words[-1] for words in split if len(words) > 1}
    parts.update(keys_of_words(pa.array(inner, pa.string()))[1].to_pylist())
    wholes = [words[0] for words in split if len(words) == 1]
    return pa.table([[*wholes, *parts], [True] * len(wholes) + [False] * len(parts)], schema=_WORDS)


def _may_match(marks: Ints) -> Flags:
    """Per token: whether it is a term, or a term's word beside another such."""
    is_paired = marks[1:] & marks[:-1] & _IS_SOUGHT != 0
    may_match: Flags = marks & _IS_WHOLE != 0
    may_match[1:] |= is_paired
    may_match[:-1] |= is_paired
    return may_match


def _abbreviating(short: Ints, use: Ints, length: Ints, marks: Ints, may_match: Flags) -> Ints:
    """The uses and definitions of each short form that may be a term, or is bracketed after what may be.

    `short` lists the tokens that could be one. Their `use` is equal for one short form in one document.
    """
    is_bracketed = marks[short - 1] & _IS_BRACKET != 0
    is_telling = is_bracketed & (may_match.take(short - 2, mode="clip") | may_match[short])
    is_used = flags(pc.is_in(use, pa.array(use[is_telling])))
    defined = np.flatnonzero(is_used & is_bracketed)
    reach = np.minimum(2 * length[defined], _LONGEST_LONG_FORM)
    definitions = ranges(short[defined] - 1 - reach, short[defined] + 2)  # with both brackets
    return np.append(short[is_used], definitions.clip(0, len(marks) - 1))


def _around_breaks(whole: _Range, kept: Ints, cells: Ints) -> Ints:
    """The tokens around each stretch of kept ones with a break in it. They show if a span fills its cell."""
    follows_gap = _follows_gap(kept)
    firsts = np.flatnonzero(follows_gap)
    lasts = np.append(firsts[1:], len(kept)) - 1
    breaks = whole.cell_bounds(kept, cells)[:-1]
    broken = np.searchsorted(firsts, breaks[~follows_gap[breaks]]) - 1
    return np.append(kept[firsts[broken]] - 1, kept[lasts[broken]] + 1).clip(0, len(whole.start) - 1)


def _follows_gap(kept: Ints) -> Flags:
    return np.diff(kept, prepend=-2) > 1


def _definitions(tokens: Segmentation, end: Ints, document: Ints) -> Definitions:
    """Found in a text put together from the tokens, which is far quicker than reading the documents."""
    is_spaced = np.append(tokens.start[1:] != end[:-1], True)
    spaced = pc.binary_join_element_wise(tokens.words, " ", "")
    pieces = pa.concat_arrays([tokens.words, spaced]).take(tokens.word + is_spaced * len(tokens.words))
    text = pc.binary_join(pa.ListArray.from_arrays([0, len(pieces)], pieces), "")[0].as_py()
    lengths = end - tokens.start + is_spaced
    joined = replace(tokens, start=np.cumsum(lengths) - lengths)
    return find_definitions([text] * (int(document[-1]) + 1), joined, document)
