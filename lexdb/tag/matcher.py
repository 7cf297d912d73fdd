"""Lexicon lookup on whole tokens."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.arrays import flags
from lexdb.annotate.tokens import Flags, Ints
from lexdb.annotate.traits import FUNCTION_WORDS
from lexdb.resolve import are_symbols
from lexdb.tag.abbreviations import Definitions
from lexdb.tag.keyed_text import KeyedText, key_text
from lexdb.tag.trie import ABSENT, Trie

_SHORT_FUNCTION_WORDS = pa.array(sorted(word for word in FUNCTION_WORDS if len(word) <= 2))


class Matcher:
    """Finds a lexicon's terms. It needs the columns class, key and term, and heeds origin if there is one.

    Matches are passed around as an array of three rows: first token, last token and row of the lexicon.
    """

    def __init__(self, lexicon: pa.Table, *, abbreviations: bool) -> None:
        self.abbreviations = abbreviations
        self.classes: list[str] = sorted(lexicon["class"].unique().to_pylist())
        class_id = np.asarray(pc.index_in(lexicon["class"], pa.array(self.classes, pa.string())))
        is_learned = np.ones(len(lexicon), np.bool_)
        if "origin" in lexicon.column_names:
            is_learned = flags(pc.equal(lexicon["origin"], "learned"))
        # A term of two classes goes to the one that the user put it in, or else to the first by name.
        order = np.lexsort((class_id, is_learned))
        self._class_id, self._is_learned = class_id[order], is_learned[order]
        self._terms = lexicon["term"].cast(pa.string()).combine_chunks().take(order)
        keys = lexicon["key"].cast(pa.string()).combine_chunks().take(order)
        self._trie = Trie(keys)
        self._is_function_word = flags(pc.is_in(keys, _SHORT_FUNCTION_WORDS))
        self._is_symbol = self._is_function_word | are_symbols(self._terms)

    def find(self, texts: Sequence[str]) -> pa.Table:
        """One row per span, in order: document (its index in `texts`), start, end, class and term.

        The term of a merged span is that of its longest match, and an abbreviation has its long form's.
        """
        return self.find_keyed(key_text(texts, self.abbreviations))

    def find_keyed(self, text: KeyedText) -> pa.Table:
        matches = self._settle(text, self._check_symbols(text, self._look_up(text)))
        if text.definitions is not None and len(text.definitions.uses) and matches.size:
            matches = self._follow(text, matches, text.definitions)
        first, last, row = self._merge(text, matches)
        return pa.table(
            {
                "document": text.document[first],
                "start": text.start[first],
                "end": text.end[last],
                "class": pa.array(self.classes, pa.string()).take(self._class_id[row]),
                "term": self._terms.take(row),
            }
        )

    def _look_up(self, text: KeyedText) -> Ints:
        inner, last = self._trie.word_ids(text.inner_keys), self._trie.word_ids(text.last_keys)
        matches = self._trie.search(inner, last, text.form, text.opens_sentence)
        is_known = (inner + last)[text.acronym_form] > 0
        if not is_known.any():
            return matches
        # Read the all-capital sentences that hold an acronym once more, with it as written.
        form = text.form.copy()
        form[text.acronyms[is_known]] = text.acronym_form[is_known]
        sentence = np.cumsum(text.opens_sentence)
        tokens = np.flatnonzero(np.isin(sentence, sentence[text.acronyms[is_known]]))
        more = self._trie.search(inner, last, form[tokens], text.opens_sentence[tokens])
        more[:2] = tokens[more[:2]]
        return np.concatenate([matches, more], axis=1)

    def _check_symbols(self, text: KeyedText, matches: Ints) -> Ints:
        """Keys fold "Mg" to "mg" and "In" to "in". A symbol needs its capital, and not a sentence's."""
        first, _, row = matches
        is_word = self._is_symbol[row] & ~text.is_capitalised[text.form[first]]
        is_word |= self._is_function_word[row] & text.opens_sentence[first]
        return matches.compress(~is_word, axis=1)

    def _settle(self, text: KeyedText, matches: Ints) -> Ints:
        """The matches in order, without those that overlap a longer one of another class."""
        matches = matches.take(np.argsort(matches[0], kind="stable"), axis=1)
        if len(self.classes) == 1 or not matches.size:
            return matches
        first, last, row = matches
        class_id = self._class_id[row]
        cluster = np.cumsum(_is_beyond(first, last))
        disputes = cluster[1:][(np.diff(cluster) == 0) & (np.diff(class_id) != 0)]
        disputed = np.flatnonzero(np.isin(cluster, disputes))
        length = text.end[last[disputed]] - text.start[first[disputed]]
        disputed = disputed[np.lexsort((row[disputed], first[disputed], -length))]
        owners: dict[int, int] = {}
        losers = []
        for index, begin, end, own in (
            np.stack([np.arange(len(row)), first, last, class_id]).T[disputed].tolist()
        ):
            if any(owners.get(token, own) != own for token in range(begin, end + 1)):
                losers.append(index)
            else:
                owners.update(dict.fromkeys(range(begin, end + 1), own))
        return np.delete(matches, losers, axis=1)

    def _follow(self, text: KeyedText, matches: Ints, definitions: Definitions) -> Ints:
        """Give each short form the class of the span that ends its long form.

        If there is none, the short form stays tagged only as a term that the user gave.
        """
        _, last, row = self._merge(text, matches)
        row_ending_at = np.full(len(text.form), ABSENT)
        row_ending_at[last] = row
        meaning = row_ending_at[definitions.last[definitions.definition]]
        followed = np.stack([definitions.uses, definitions.uses, meaning])[:, meaning != ABSENT]
        is_short_form = (matches[0] == matches[1]) & np.isin(matches[0], definitions.uses)
        is_overruled = is_short_form & (self._is_learned[matches[2]] | np.isin(matches[0], followed[0]))
        return self._settle(text, np.concatenate([matches[:, ~is_overruled], followed], axis=1))

    def _merge(self, text: KeyedText, matches: Ints) -> Ints:
        """Join settled matches of one class that overlap, or are neighbours in a sentence."""
        if not matches.size:
            return matches
        first, last, row = matches
        opens = _is_beyond(first, last + 1) | (_is_beyond(first, last) & text.opens_sentence[first])
        opens[1:] |= np.diff(self._class_id[row]) != 0
        if text.cell_bounds is not None:
            opens[_list_items(first, last, opens, text.cell_bounds)] = True
        starts = np.flatnonzero(opens)
        # One number holds a match's length and, to settle ties, how early it stands.
        count = len(row)
        merit = (text.end[last] - text.start[first]).astype(np.int64) * count - np.arange(count)
        longest = -np.maximum.reduceat(merit, starts) % count
        return np.stack([first[starts], np.maximum.reduceat(last, starts), row[longest]])


def _list_items(first: Ints, last: Ints, opens: Flags, cell_bounds: Ints) -> Ints:
    """The neighbours that a line break or tab parts, where the span would fill the line or cell on one side.

    Those are items of a list or table. Wrapped prose has other words on both lines.
    """
    neighbours = np.flatnonzero(~opens & _is_beyond(first, last))
    cell = np.searchsorted(cell_bounds, first[neighbours])
    is_parted = cell_bounds[cell] == first[neighbours]
    neighbours, cell = neighbours[is_parted], cell[is_parted]
    starts = np.flatnonzero(opens)
    span = np.searchsorted(starts, neighbours) - 1
    fills_before = first[starts[span]] <= cell_bounds[cell - 1]
    fills_after = np.maximum.reduceat(last, starts)[span] + 1 >= cell_bounds[cell + 1]
    items: Ints = neighbours[fills_before | fills_after]
    return items


def _is_beyond(first: Ints, last: Ints) -> Flags:
    """Per match, in order of first token: whether it starts after the last token of all before it."""
    return np.append(True, first[1:] > np.maximum.accumulate(last)[:-1])
