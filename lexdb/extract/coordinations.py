"""Coordinations of noun phrases (Ziering et al., section 3.2).

The symbols are boiled down until a conjunct is the single letter c; the grammar is then one line.
"""

import re
from dataclasses import dataclass

import numpy as np

from lexdb.annotate.tokens import Flags, Ints
from lexdb.extract.symbols import Codes, covered, find, is_any

_LIST = rb"(?:%bc)++(?:%b?&c)+|(?:%bc){2,}"
_COORDINATION = re.compile(rb"c(?:%b|%b|(?:&c)+)" % (_LIST % ((b",",) * 3), _LIST % ((b";",) * 3)))
_ASIDE = re.compile(rb"\([^()\n]{0,60}\)")
_STAND_IN = re.compile(rb"(?<=[,;&])(?:DL|E|O(?![cRJQB]))")  # "the like", "etc.", "others"
# What may stand before a conjunct: "the other two", "a pharmaceutically", "drug-induced".
_LEAD_IN = re.compile(rb"(?:[DQO#1RH]|cH){1,6}(?=c)")
NONE = -1


@dataclass(frozen=True)
class _Units:
    """Symbols in which each noun phrase is one c."""

    codes: Codes
    phrase: Ints  # per unit: its phrase, or NONE
    has_determiner: Flags
    is_hypernym: Flags

    def take(self, places: Ints | Flags) -> "_Units":
        return _Units(
            self.codes[places], self.phrase[places], self.has_determiner[places], self.is_hypernym[places]
        )


def _collapse_phrases(codes: Codes, starts: Ints, ends: Ints) -> _Units:
    phrase = np.full(len(codes), NONE, dtype=np.int32)
    phrase[starts] = np.arange(len(starts))
    kept = ~covered(starts + 1, ends, len(codes))
    codes = np.where(phrase == NONE, codes, np.uint8(ord("c")))[kept]
    return _Units(codes, phrase[kept], np.zeros(len(codes), np.bool_), np.zeros(len(codes), np.bool_))


def _move_asides_last(units: _Units) -> _Units:
    """Brackets do not break a list ("polyethylene (PE), nylon"), and may hold one of their own."""
    is_aside = covered(*find(_ASIDE, units.codes), len(units.codes))
    return units.take(np.concatenate([np.flatnonzero(~is_aside), np.flatnonzero(is_aside), [0]]))


def _absorb_stand_ins(units: _Units) -> _Units:
    """ "And the like" ends a list as a conjunct would, but names nothing."""
    starts, ends = find(_STAND_IN, units.codes)
    units.codes[starts] = ord("c")
    units.is_hypernym[starts] = True
    return units.take(~covered(starts + 1, ends, len(units.codes)))


def _absorb_trimmings(units: _Units) -> _Units:
    """Drop what stands around a conjunct, and note on the conjunct what that says of it."""
    codes = units.codes
    starts, ends = find(_LEAD_IN, codes)
    for flags, symbol in ((units.has_determiner, "D"), (units.is_hypernym, "O")):
        seen = np.concatenate([[0], np.cumsum(codes == ord(symbol), dtype=np.int32)])
        flags[ends] |= seen[ends] > seen[starts]
    trails = np.flatnonzero((np.roll(codes, 1) == ord("c")) & is_any(codes, "T#1"))
    units.is_hypernym[trails[codes[trails] == ord("T")] - 1] = True  # "mixtures thereof"
    dropped = covered(starts, ends, len(codes))
    dropped[trails] = True  # also reference numerals: "a shaft 14 and a gear 16"
    return units.take(~dropped)


def _opens_with_adjunct(codes: Codes, starts: Ints, ends: Ints) -> Flags:
    """Per coordination: whether its first phrase only sets the scene ("In rats, zinc and tin rose")."""
    follows_preposition = (codes[starts - 1] == ord("I")) & (codes[starts - 2] == ord("\n"))
    opens: Flags = follows_preposition & (codes[starts + 1] == ord(",")) & (codes[ends] != ord(","))
    return opens


def _is_lone_determined_border(coordination: Ints, has_determiner: Flags) -> Flags:
    """Per conjunct: whether it is first or last, and the only one with a determiner."""
    is_border = (np.diff(coordination, prepend=NONE) != 0) | (np.diff(coordination, append=NONE) != 0)
    determiners = np.bincount(coordination, weights=has_determiner)
    lone: Flags = is_border & has_determiner & (determiners[coordination] == 1)
    return lone


def find_coordinations(codes: Codes, phrase_starts: Ints, phrase_ends: Ints) -> Ints:
    """Per noun phrase: the first phrase of the coordination that it is a conjunct of, or NONE."""
    units = _collapse_phrases(codes, phrase_starts, phrase_ends)
    units = _absorb_trimmings(_absorb_stand_ins(_move_asides_last(units)))
    starts, ends = find(_COORDINATION, units.codes)
    starts = starts + _opens_with_adjunct(units.codes, starts, ends)
    is_conjunct = covered(starts, ends, len(units.codes)) & (units.phrase != NONE) & ~units.is_hypernym
    conjuncts = np.flatnonzero(is_conjunct)
    coordination = np.searchsorted(ends, conjuncts, side="right")
    kept = ~_is_lone_determined_border(coordination, units.has_determiner[conjuncts])
    coordination, phrase = coordination[kept], units.phrase[conjuncts[kept]]
    first_phrase = np.full(len(phrase_starts), NONE, dtype=np.int64)
    first_phrase[phrase] = phrase[np.searchsorted(coordination, coordination)]
    return first_phrase
