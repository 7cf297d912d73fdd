"""Coordinations of noun phrases (Ziering et al., section 3.2).

The symbols are boiled down until a conjunct is the single letter c; the grammar is then one line.
"""

import re
from dataclasses import dataclass

import numpy as np

from lexdb.annotate.arrays import ranges
from lexdb.annotate.tokens import Flags, Ints
from lexdb.extract.symbols import Codes, covered, find, is_any, runs

_LIST = rb"(?:%bc)++(?:%b?&c)+|(?:%bc){2,}"
_COORDINATION = re.compile(rb"c(?:%b|%b|(?:&c)+)" % (_LIST % ((b",",) * 3), _LIST % ((b";",) * 3)))
_ASIDE = re.compile(rb"\([^()\n]{0,60}\)")
_STAND_IN = re.compile(
    rb"[,;&](?:DL|E|O(?![cRrJQB])|Z[IR_](?=[,.)\n]))"
)  # "the like", "etc.", "others", "so on"
# A prepositional phrase between commas is a parenthesis if the word before it still awaits its complement.
# A verb may need none, and "with" then adds a list of its own: "relapses occur, with fever, rash and pain".
_OBJECT = rb"(?:[cIFPWwR&]{0,8}[IFPWw])?G?c,"  # "in addition to glass,"
_PARENTHESES = [
    re.compile(rb",(?:(?<=[CYIFPWw&],)(?:_R|&?R?)[IWw]|(?<=[vA],)R?[Iw]|(?<=_,)&RI)" + _OBJECT),
    # "including without exception,", "for example and without exception,"
    re.compile(rb"w(?:(?<=[CY]w)|(?<=_&w)|(?<=_,&w))c,"),
]
_OPENING = re.compile(rb"\n(?:(?:R|I_),)?[IPWw]")  # "In", "However, in", "For example, in"
_LEAD_IN = "DQO#1URrH"  # what may stand before a conjunct: "the other two", "5 mg", "a pharmaceutically"
NONE = -1


@dataclass(frozen=True)
class _Units:
    """Symbols in which each noun phrase is one c."""

    codes: Codes
    phrase: Ints  # per unit: its phrase, or NONE

    def take(self, places: Ints) -> "_Units":
        return _Units(self.codes.take(places), self.phrase.take(places))

    def without(self, starts: Ints, ends: Ints) -> "_Units":
        is_kept = ~covered(starts, ends, len(self.codes))
        return _Units(self.codes[is_kept], self.phrase[is_kept])


def _collapse_phrases(codes: Codes, starts: Ints, ends: Ints) -> _Units:
    units = _Units(codes.copy(), np.full(len(codes), NONE, dtype=np.int32))
    units.codes[starts] = ord("c")
    units.phrase[starts] = np.arange(len(starts))
    return units.take(np.flatnonzero(~covered(starts + 1, ends, len(codes))))


def _move_asides_last(units: _Units) -> _Units:
    """Brackets do not break a list ("polyethylene (PE), nylon"), and may hold one of their own."""
    is_aside = covered(*find(_ASIDE, units.codes), len(units.codes))
    return units.take(np.concatenate([np.flatnonzero(~is_aside), np.flatnonzero(is_aside), [0]]))


def _absorb_stand_ins(units: _Units) -> _Units:
    """ "And the like" ends a list as a conjunct would, but names nothing."""
    links, ends = find(_STAND_IN, units.codes)
    units.codes[links + 1] = ord("c")
    return units.without(links + 2, ends)


def _absorb_trimmings(units: _Units, phrases: int) -> tuple[_Units, Flags, Flags]:
    """Drop what stands around a conjunct. Also gives, per phrase, whether it has a determiner and whether
    it names a hypernym; a last element, which NONE indexes, stands for no phrase."""
    codes = units.codes
    is_phrase = codes == ord("c")
    is_modifier = is_phrase & (np.roll(codes, -1) == ord("H"))  # "drug-induced"
    starts, ends = runs(is_any(codes, _LEAD_IN) | is_modifier)
    starts, ends = starts[is_phrase[ends]], ends[is_phrase[ends]]
    lead_ins = ranges(starts, ends)
    led = np.repeat(units.phrase[ends], ends - starts)
    has_determiner, is_hypernym = np.zeros((2, phrases + 1), np.bool_)
    has_determiner[led[codes[lead_ins] == ord("D")]] = True
    is_hypernym[led[codes[lead_ins] == ord("O")]] = True
    trails = np.flatnonzero(np.roll(is_phrase, 1) & is_any(codes, "T#1"))  # "a shaft 14 and a gear 16"
    is_hypernym[units.phrase[trails[codes[trails] == ord("T")] - 1]] = True  # "mixtures thereof"
    is_hypernym[NONE] = True
    is_kept = np.ones(len(codes), np.bool_)
    is_kept[lead_ins] = is_kept[trails] = False
    return units.take(np.flatnonzero(is_kept)), has_determiner, is_hypernym


def _mute_parentheses(units: _Units) -> None:
    """The phrase that ends "including, without limitation," is no conjunct of the list after it."""
    for pattern in _PARENTHESES:
        last = find(pattern, units.codes)[1] - 2
        units.codes[last], units.phrase[last] = ord("_"), NONE


def _opens_with_adjunct(codes: Codes, starts: Ints, ends: Ints) -> Flags:
    """Per coordination: whether its first phrase only sets the scene ("In rats, zinc and tin rose")."""
    follows_preposition = np.isin(starts, find(_OPENING, codes)[1])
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
    units = _absorb_stand_ins(_move_asides_last(units))
    units, has_determiner, is_hypernym = _absorb_trimmings(units, len(phrase_starts))
    _mute_parentheses(units)
    starts, ends = find(_COORDINATION, units.codes)
    starts = starts + _opens_with_adjunct(units.codes, starts, ends)
    phrase = units.phrase[ranges(starts, ends)]
    coordination = np.repeat(np.arange(len(starts)), ends - starts)
    coordination, phrase = coordination[~is_hypernym[phrase]], phrase[~is_hypernym[phrase]]
    kept = ~_is_lone_determined_border(coordination, has_determiner[phrase])
    coordination, phrase = coordination[kept], phrase[kept]
    first_phrase = np.full(len(phrase_starts), NONE, dtype=np.int64)
    first_phrase[phrase] = phrase[np.searchsorted(coordination, coordination)]
    return first_phrase
