"""Noun phrases without their determiners: any modifiers, then a head noun (Ziering et al., section 3)."""

import numpy as np

from lexdb.annotate.tokens import Flags, Ints
from lexdb.extract.symbols import PREPOSITION, VERB, Codes, is_any, runs

LONGEST_PHRASE = 12  # words; a longer run of nouns is cut

_LINK = ",;&"
# Each rule is a context, a symbol and what it becomes there. In a context, * stands for the symbol, and each
# part lists the symbols allowed in one place. Rules apply in order.
_RULES = [
    ("1#U *", "x", "U"),  # "5 g"
    ("U * Ux", "/", "U"),  # "mg/kg"
    ("U *", "x", "U"),  # "mg/l"
    ("1# U * DNSJ", "F", "U"),  # "5 mg of zinc"
    ("NSK *", "x2", "N"),  # "cytochrome c", "factor VIII"
    ("* NS", "x", "N"),  # "p value"
    ("K * NSJ", "1", "J"),  # "type 2 diabetes"
    ("*", "K", "N"),
    (f"{PREPOSITION} *", "X", "_"),  # "for example"
    ("*", "X", "N"),
    ("* D ,.)", "F", "T"),  # "mixtures of these"
    # A lone word in a conjunct's slot is a noun, whatever the tagger took it for.
    (f"NS {_LINK} * ,; NS", "JGvr", "N"),  # "tin, lead, zinc"
    (
        f"NS {_LINK} * & NS {_LINK}.)A{PREPOSITION}{VERB}",
        "JGvr",
        "N",
    ),  # but not "salts, organic and metal acids"
    ("NS ,; * ,; & NS", "JGvr", "N"),
    (f"NS {_LINK} * {_LINK} J NS", "vr", "N"),
    (f"NS {_LINK} * {_LINK} NS", "vr", "N"),
    (f"{_LINK} NS & * .)A", "JGvr", "N"),  # "tin, zinc and lead."
    (f"{_LINK} NSJ NS & * .)A", "JGvr", "N"),
    ("NS ,; & * .)A", "JGr", "N"),
    (f"{_LINK} NS ,; & * .)A", "v", "N"),
    (f"{VERB}{PREPOSITION}F\n * {_LINK} NS {_LINK}.)A", "Jvr", "N"),  # "contains lead and tin."
    # Participles, numbers and possessives that modify a noun.
    (f"DQOJ{PREPOSITION}FP{VERB}U{_LINK}(\n * NSJ", "B", "J"),  # "of chlorinated paraffin"
    ("DQOJ * NSJ", "G", "J"),  # "a wetting agent"
    ("NS , * NS ,&", "G", "J"),  # "fillers, wetting agents and dyes"
    ("NS , * NS NS ,&", "G", "J"),
    (f"NS ,& * S {_LINK}.)A{PREPOSITION}F{VERB}\n", "G", "J"),
    (f"NS , & * S {_LINK}.)A{PREPOSITION}F{VERB}\n", "G", "J"),
    ("N * NJ", "1", "J"),  # "caspase 3 activity"
    ("NS * NSJ", "'", "J"),  # "Crohn's disease"
]


def resolve(codes: Codes) -> Codes:
    """The symbols, with N, J or U for each word that its neighbours show to be a noun, modifier or unit."""
    codes = codes.copy()
    places_of: dict[str, Ints] = {}
    for context, symbols, result in _RULES:
        if symbols not in places_of:
            places_of[symbols] = np.flatnonzero(is_any(codes, symbols))
        codes[_in_context(codes, places_of[symbols], context, symbols)] = ord(result)
    return codes


def _in_context(codes: Codes, places: Ints, context: str, symbols: str) -> Ints:
    """Those of the places that hold one of the symbols in the context. Near neighbours are tested first."""
    parts = context.split(" ")
    centre = parts.index("*")
    for step in sorted(range(-centre, len(parts) - centre), key=lambda step: abs(step) or len(parts)):
        places = places[
            is_any(codes.take(places + step, mode="clip"), parts[centre + step].replace("*", symbols))
        ]
    return places


def find_phrases(codes: Codes) -> tuple[Ints, Ints]:
    """The start and exclusive end of each noun phrase, among resolved symbols."""
    starts, ends = _cut_long(*runs(is_any(codes, "NSJ")))
    headless = np.arange(len(ends))
    while len(headless):
        headless = headless[(codes[ends[headless] - 1] == ord("J")) & (ends[headless] > starts[headless])]
        ends[headless] -= 1
    has_head: Flags = ends > starts
    return starts[has_head], ends[has_head]


def _cut_long(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    long = np.flatnonzero(ends - starts > LONGEST_PHRASE)
    cuts = [cut for run in long for cut in range(starts[run] + LONGEST_PHRASE, ends[run], LONGEST_PHRASE)]
    return np.insert(starts, np.searchsorted(starts, cuts), cuts), np.insert(
        ends, np.searchsorted(ends, cuts), cuts
    )
