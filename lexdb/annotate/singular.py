"""English plurals undone by spelling alone, so that a term's key needs no tagger."""

import re

_IRREGULAR = {
    "buses": "bus", "children": "child", "crises": "crisis", "feet": "foot", "gases": "gas",
    "geese": "goose", "indices": "index", "lenses": "lens", "men": "man", "mice": "mouse",
    "teeth": "tooth",
}  # fmt: skip
_INVARIANT = frozenset({"does", "lens", "means", "news", "series", "species"})
_PLURAL_ENDINGS = ("s", "ae", "men")

# The first rule that fits wins.
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(wo|[a-z]{2}[dknst]|ce|le)men$", r"\1man"),
        (r"(?<=[a-z]{3})ae$", "a"),
        (r"(ss|us|is|\Ws)$", r"\1"),
        (r"(\b[dlpt]|calor|cook|mov)ies$", r"\1ie"),
        (r"ies$", "y"),
        (r"(ly|the|sta|gene)ses$", r"\1sis"),
        (r"(?<=[a-z]{3})(?<![dp])(?<![cu]l)oses$", "osis"),
        (r"(?<=[a-z]{2})(?<![aofms])(?<!ab)(?<!exc)(?<!re)uses$", "us"),
        (r"((?<![eot])ache|\bniche)s$", r"\1"),
        (r"(ss|x|zz|ch|sh|ato|ito|ano|ero|cho)es$", r"\1"),
        (r"\b(kni|wi|li)ves$", r"\1fe"),
        (r"\b(lea|hal|cal|shel|wol|thie)ves$", r"\1f"),
        (r"(matr|append|hel)ices$", r"\1ix"),
        (r"s$", ""),
    ]
]


def singular(word: str) -> str:
    """The singular of a lower-case word. One that only looks plural ("asbestos") gets a mere stem."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) <= 3 or word in _INVARIANT or not word.endswith(_PLURAL_ENDINGS):
        return word
    for pattern, replacement in _RULES:
        if pattern.search(word):
            return pattern.sub(replacement, word)
    return word
