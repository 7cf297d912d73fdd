"""Noun phrases without their determiners: any modifiers, then a head noun (Ziering et al., section 3)."""

import re

import numpy as np

from lexdb.annotate.tokens import Ints
from lexdb.extract.symbols import Codes, find, is_any

LONGEST_PHRASE = 12  # tokens; a longer run of nouns is cut

_PHRASE = re.compile(rb"[NSJ]{1,%d}(?<!J)" % LONGEST_PHRASE)
_LISTED_GERUND = re.compile(
    rb"G(?<=[NS],G)[NS]{1,2}(?=[,&])|G(?<=[NS][,&]G)N?S(?![NS])|G(?<=[NS],&G)N?S(?![NS])"
)


def _as_modifiers(codes: Codes) -> Codes:
    """The symbols, with J for each participle, number or possessive that modifies a noun."""
    before, after = np.roll(codes, 1), np.roll(codes, -1)
    leads_to_noun = is_any(after, "NSJ")
    modifies = leads_to_noun & (
        (codes == ord("B")) & is_any(before, "DQOJIV,;&(\n")  # "of chlorinated paraffin"
        | (codes == ord("G")) & is_any(before, "DQOJ")  # "a wetting agent"
        | (codes == ord("1")) & (before == ord("N")) & (after != ord("S"))  # "type 2 diabetes"
        | (codes == ord("'")) & is_any(before, "NS")  # "Crohn's disease"
    )
    modifies[find(_LISTED_GERUND, codes)[0]] = True  # "fillers, wetting agents and dyes"
    marked: Codes = np.where(modifies, np.uint8(ord("J")), codes)
    marked[(codes == ord("X")) & (before != ord("I"))] = ord("N")  # a noun, but not in "for example"
    return marked


def find_phrases(codes: Codes) -> tuple[Ints, Ints]:
    """The start and exclusive end of each noun phrase, among the symbols."""
    return find(_PHRASE, _as_modifiers(codes))
