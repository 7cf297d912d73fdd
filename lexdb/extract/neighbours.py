"""The words on each side of a stretch of tokens, from which context patterns are made."""

from dataclasses import dataclass

import numpy as np

from lexdb.annotate.tokens import Flags, Ints

REACH = 3  # words a side
EDGE = 0  # the word beyond a sentence's end


@dataclass(frozen=True)
class Text:
    """Tokens with REACH edges between sentences, so that no context crosses one."""

    words: Ints
    is_determiner: Flags
    place: Ints  # per token: its index in words

    @classmethod
    def of(cls, words: Ints, is_determiner: Flags, opens_sentence: Flags) -> "Text":
        place = np.arange(len(words)) + REACH * np.cumsum(opens_sentence)
        length = (place[-1] if len(place) else 0) + REACH + 1
        text = cls(np.full(length, EDGE, dtype=np.int32), np.zeros(length, dtype=np.bool_), place)
        text.words[place] = words
        text.is_determiner[place] = is_determiner
        return text

    def has_determiner(self, first: Ints) -> Flags:
        return self.is_determiner[self.place[first] - 1]

    def neighbours(self, first: Ints, last: Ints) -> dict[str, Ints]:
        """left1 to left3 and right1 to right3 of each stretch. Its determiner counts as part of it."""
        start, end = self.place[first] - self.has_determiner(first), self.place[last]
        return {
            **{f"left{step}": self.words[start - step] for step in range(1, REACH + 1)},
            **{f"right{step}": self.words[end + step] for step in range(1, REACH + 1)},
        }
