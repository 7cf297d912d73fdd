"""The decisions that need a token's neighbours: which tokens join, and where sentences start.

Each rule finds its few candidates in one pass and then looks only at those.
"""

from dataclasses import dataclass

import numpy as np

from lexdb.annotate import traits as t
from lexdb.annotate.tokens import Flags, Ints

# What follows a token. These share a bit field with its word's traits.
GLUED = 1 << 24  # the next token, with no blank between
LINE_END = 1 << 25
PARAGRAPH_END = 1 << 26  # also a document's end, so no rule looks across one
GAP = GLUED | LINE_END | PARAGRAPH_END

MOST_BRACKETED_WORDS = 4
WIDEST_WRAP = 140  # code points; a longer line was not wrapped
HEADING_SHARE = 0.7  # a line under this share of its neighbour's width was ended on purpose


@dataclass(frozen=True)
class Stream:
    """The tokens of a batch, end to end."""

    traits: Ints
    start: Ints  # code points from the start of the batch
    length: Ints

    def find(self, traits: int) -> Ints:
        return np.flatnonzero((self.traits & traits) != 0)

    def has(self, tokens: Ints, traits: int) -> Flags:
        """Whether each token has any of the traits. Indices wrap, so -1 is a document's end too."""
        found: Flags = (self.traits.take(tokens, mode="wrap") & traits) != 0
        return found


def abbreviation_stops(stream: Stream) -> Ints:
    """The full stops that belong to the word before: "E. coli", "John F. Kennedy", "No. 5"."""
    has = stream.has
    stop = stream.find(t.FULL_STOP)
    stop = stop[has(stop - 1, GLUED) & ~has(stop, PARAGRAPH_END)]
    previous, word, following = stop - 2, stop - 1, stop + 1
    after_initial = has(previous, t.FULL_STOP) & has(previous - 1, t.LETTER) & has(previous - 1, GLUED)
    name_may_start = (has(previous, t.BEFORE_NAME) & ~has(previous, t.LABEL_NOUN)) | after_initial
    name_follows = has(following, t.CAPITALISED) & ~has(following, t.STARTER) & ~has(stop, LINE_END)
    initial = has(following, t.LOWER_CASE) | (name_follows & (name_may_start | has(previous, PARAGRAPH_END)))
    numbered = has(word, t.NUMBER_ABBREVIATION) & has(following, t.NUMBER)
    return stop[(has(word, t.LETTER) & initial) | numbered]


def bracketed_names(stream: Stream) -> tuple[Ints, Ints]:
    """The first and last tokens of names with a space inside their brackets: "poly(vinyl alcohol)"."""
    has = stream.has
    opener = stream.find(t.OPEN_ROUND)
    opener = opener[
        has(opener - 1, GLUED) & has(opener, GLUED) & has(opener - 1, t.LOWER_CASE | t.CAPITALISED)
    ]
    firsts, lasts = [], []
    for count in range(1, MOST_BRACKETED_WORDS + 1):
        word = opener + count
        is_plain = has(word, t.LOWER_CASE | t.HYPHENATED) & ~has(
            word, t.FUNCTION_WORD | t.LINK | PARAGRAPH_END
        )
        opener, word = opener[is_plain], word[is_plain]
        closed = has(word, GLUED) & has(word + 1, t.CLOSE_ROUND) & (count > 1)
        firsts.append(opener[closed] - 1)
        lasts.append(word[closed] + 1)
    return np.concatenate(firsts), np.concatenate(lasts)


def sentence_openers(stream: Stream) -> Flags:
    """Per token: whether a sentence starts with it."""
    has = stream.has
    ends = (stream.traits & PARAGRAPH_END) != 0
    ends[_heading_ends(stream)] = True
    abbreviation = stream.find(t.FINAL_ABBREVIATION)
    ends[abbreviation[has(abbreviation + 1, t.STARTER) & ~has(abbreviation + 1, t.ALL_CAPITALS)]] = True

    mark = stream.find(t.TERMINAL)
    last = mark
    for _ in range(3):  # closing quotes and brackets stay with their sentence
        last = last + (has(last, GLUED) & has(last + 1, t.CLOSER))
    # A small letter starts a sentence ("mRNA was ...") unless something else explains the mark.
    explained = (has(mark - 1, t.SHORT) & has(mark - 1, GLUED)) | (last > mark) | ~has(mark, t.FULL_STOP)
    goes_on = has(last + 1, t.CONTINUATION) | (has(last + 1, t.LOWER_CASE) & explained & ~has(last, LINE_END))
    mark, last = mark[~goes_on], last[~goes_on]
    sure_ends = ends[last]
    ends[last] = True
    numbers_item = has(mark - 1, t.LIST_LABEL) & ~has(mark - 1, PARAGRAPH_END)
    numbers_item &= ends.take(mark - 2, mode="wrap")
    ends[last[numbers_item & ~sure_ends]] = False
    opens: Flags = np.roll(ends, 1)
    return opens


def _heading_ends(stream: Stream) -> Ints:
    """The last tokens of lines that a writer ended, such as titles and list items, and not a hard wrap."""
    has = stream.has
    last = stream.find(LINE_END)
    first = np.concatenate([[0], last[:-1] + 1])
    width = stream.start[last] + stream.length[last] - stream.start[first]
    following = (last + 1) % len(stream.start)
    above = np.where(has(first - 1, PARAGRAPH_END), 0, np.roll(width, 1))
    had_room = width + stream.length[following] < HEADING_SHARE * np.maximum(above, np.roll(width, -1))
    mark = following + 1
    is_item = has(following, t.LIST_LABEL) & has(following, GLUED) & has(mark, t.FULL_STOP | t.CLOSE_ROUND)
    is_fresh = has(following, t.CAPITALISED) | is_item
    item_goes_on = has(mark, t.FULL_STOP) & ~has(mark, PARAGRAPH_END) & has(mark + 1, t.LOWER_CASE)
    is_sure = has(following, t.BULLET) | (is_item & (has(last, t.CONTINUATION) | item_goes_on))
    is_sure |= has(following, t.STARTER) & ~has(following, t.ALL_CAPITALS | t.LETTER)
    ends: Ints = last[~has(last, t.LINK) & (is_sure | (is_fresh & (had_room | (width > WIDEST_WRAP))))]
    return ends
