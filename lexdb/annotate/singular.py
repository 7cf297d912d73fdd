"""English plurals undone by spelling alone, so that a term's key needs no tagger."""

import re

_IRREGULAR = {
    "apices": "apex", "atria": "atrium", "buses": "bus", "cilia": "cilium", "cocci": "coccus",
    "crises": "crisis", "criteria": "criterion", "foci": "focus", "fungi": "fungus", "genera": "genus",
    "loci": "locus", "media": "medium", "men": "man", "mice": "mouse", "nevi": "nevus", "ova": "ovum",
    "phenomena": "phenomenon", "radii": "radius", "septa": "septum", "testes": "testis", "uteri": "uterus",
}  # fmt: skip
_INVARIANT = frozenset({"does", "means", "news", "series", "species"})

_LONGEST_RULE = 12  # letters


def _rules(*rules: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    """Each rule is an ending and what replaces it. The first that fits wins."""
    return [(re.compile(f"(?:{ending})$"), replacement) for ending, replacement in rules]


_RULES_WITHOUT_S = _rules(
    (r"(wo|[a-z]{2}[dknsty]|ce|le)men", r"\1man"),
    (r"children", "child"),
    (r"(f)ee(t)|(t)ee(th)|(g)ee(se)", r"\1\3\5oo\2\4\6"),
    (r"(?<=[a-z]{3})ae", "a"),
    (r"([a-z]{2}(?:ul|eol|bol|occ|ill)|vill|nucle|bronch|thromb|termin)i", r"\1us"),
    (r"(oma|sma|gma|ema)ta", r"\1"),
    (r"(bacteri|theli|spectr|strat|flagell|\bser|antiser)a", r"\1um"),
    (r"(mitochondri|gangli|zo)a", r"\1on"),
)
_RULES_WITH_S = _rules(
    (r"\b(bias|alias|atlas|canvas|gas|iris|lens|pancreas|census)(?:es)?", r"\1"),
    (r"(ss|us|is|\Ws)", r"\1"),
    (r"(\b[dlpt]|calor|cook|mov)ies", r"\1ie"),
    (r"ies", "y"),
    (r"(ly|the|sta|gene|ode|ia|hore)ses", r"\1sis"),
    (r"(\bhex|pent|hept|tri|tetr|ket|fruct|lact|malt|cho|mann)oses", r"\1ose"),
    (r"(?:(?<=[a-z]{3})(?<![dp])(?<!uc)(?<!lul)|(?<=[ac]id)|(?<=[rp]id)|(?<=sid))oses", "osis"),
    (r"(?<=[a-z]{3})itides", "itis"),
    (r"(?<=[a-z]{2})(?<![aofms])(?<!ab)(?<!exc)(?<!re)uses", "us"),
    (r"((?<![eot])ache|\bniche)s", r"\1"),
    (r"(ss|x|zz|ch|sh|ato|ito|ano|ero|cho|ado|edo|rgo)es", r"\1"),
    (r"\b(kni|wi|li)ves", r"\1fe"),
    (r"\b(lea|loa|hal|cal|sel|shel|wol|thie|scar)ves", r"\1f"),
    (r"(matr|append|hel|var|cerv|cicatr)ices", r"\1ix"),
    (r"(ind|cort|vert|vort)ices", r"\1ex"),
)
# No rule changes a word with another ending.
PLURAL_ENDINGS = ("s", "a", "i", "ae", "men", "children", "eet", "eeth", "eese", "mice")


def singular(word: str) -> str:
    """The singular of a lower-case word. One that only looks plural ("asbestos") gets a mere stem."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) <= 3 or word in _INVARIANT or not word.endswith(PLURAL_ENDINGS):
        return word
    if word[-1] == "s" and word[-2] in "bcdfghklmprty":  # most plurals, and no rule's
        return word[:-1]
    for pattern, replacement in _RULES_WITH_S if word[-1] == "s" else _RULES_WITHOUT_S:
        if pattern.search(word, len(word) - _LONGEST_RULE):
            return pattern.sub(replacement, word)
    return word.removesuffix("s")
