"""Penn Treebank tags for words that came with another tag set."""

PENN_TAGS = frozenset(
    "# $ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW GW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS PDT "  # noqa: SIM905
    "POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``".split()
)

# For each universal tag, the first entry whose features the word has all of.
_BY_FEATURES: dict[str, list[tuple[str, str]]] = {
    "ADJ": [("Degree=Cmp", "JJR"), ("Degree=Sup", "JJS"), ("", "JJ")],
    "ADP": [("", "IN")],
    "ADV": [("PronType=Int", "WRB"), ("Degree=Cmp", "RBR"), ("Degree=Sup", "RBS"), ("", "RB")],
    "CCONJ": [("", "CC")],
    "CONJ": [("", "CC")],
    "DET": [("PronType=Int", "WDT"), ("PronType=Rel", "WDT"), ("Poss=Yes", "PRP$"), ("", "DT")],
    "INTJ": [("", "UH")],
    "NOUN": [("Number=Plur", "NNS"), ("", "NN")],
    "NUM": [("", "CD")],
    "PART": [("", "RB")],
    "PRON": [("PronType=Int", "WP"), ("PronType=Rel", "WDT"), ("Poss=Yes", "PRP$"), ("", "PRP")],
    "PROPN": [("Number=Plur", "NNPS"), ("", "NNP")],
    "PUNCT": [("", ":")],
    "SCONJ": [("", "IN")],
    "SYM": [("", "SYM")],
    "VERB": [
        ("VerbForm=Ger", "VBG"),
        ("VerbForm=Part Tense=Pres", "VBG"),
        ("VerbForm=Part", "VBN"),
        ("Tense=Past", "VBD"),
        ("Tense=Pres Number=Sing Person=3", "VBZ"),
        ("Tense=Pres", "VBP"),
        ("", "VB"),
    ],
    "X": [("", "FW")],
}
_BY_FEATURES["AUX"] = _BY_FEATURES["VERB"]

_BY_WORD = {
    (universal, word): tag
    for universal, tag, words in [
        ("AUX", "MD", "can could may might must shall should will would"),
        ("PART", "TO", "to"),
        ("PART", "POS", "'s ’s ' ’"),
        ("PUNCT", ",", ","),
        ("PUNCT", ".", ". ? !"),
        ("PUNCT", "-LRB-", "( [ {"),
        ("PUNCT", "-RRB-", ") ] }"),
        ("PUNCT", "``", "“ ‘ ``"),
        ("PUNCT", "''", "” ’ '' \" '"),
        ("PUNCT", "HYPH", "-"),
    ]
    for word in words.split()
}


def penn_tag(word: str, universal: str, features: str) -> str | None:
    """The nearest Penn tag to a UPOS tag and its FEATS, or None if that is no UPOS tag."""
    if tag := _BY_WORD.get((universal, word.lower())):
        return tag
    present = set(features.split("|"))
    choices = _BY_FEATURES.get(universal, [])
    return next((tag for needed, tag in choices if present.issuperset(needed.split())), None)
