from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.annotate.training import read_treebank
from lexdb.extract.dependencies import syntactic_patterns

[TREEBANK] = read_treebank(Path(__file__).parents[2] / "fixtures" / "treebank" / "tiny.conllu")

# By the first words of a sentence in the treebank: all that its nouns fill.
EXPECTED = {
    "The bath": {
        "bath": {"<subject> active:hold", "<subject> active:hold borax"},
        "borax": {"active:hold <object>"},
        "glycerol": {"active:hold <object>"},
    },
    "The salt": {"salt": {"<subject> passive:dry"}, "air": {"passive:dry in <np>"}},
    "Copper": {"copper": {"<subject> be metal"}, "metal": {"copper be <object>"}},
    "Mercury": {"mercury": {"<subject> be toxic"}},
    "The patient": {"patient": {"<subject> have asthma"}, "asthma": {"patient have <object>"}},
    "Nurses": {
        "nurse": {"<subject> active:try", "<subject> active:try to treat"},
        "fever": {"to treat <object>", "active:try to treat <object>"},
        "aspirin": {"to treat with <np>"},
    },
    "Zinc": {
        "zinc": {"<subject> passive:show", "<subject> passive:show to protect"},
        "steel": {"to protect <object>", "passive:show to protect <object>"},
    },
    "The weight": {"weight": {"<subject> active:rise"}, "nickel": {"weight of <np>"}},
    "The alloy": {
        "alloy": {"<possessor>'s surface"},
        "surface": {"<subject> active:react"},
        "water": {"active:react with <np>"},
    },
    "Tin": {
        metal: {"<subject> passive:melt", "<subject> passive:pour"} for metal in ("tin", "lead", "silver")
    },
    "Workers": {
        "worker": {"<subject> active:carry out", "<subject> active:carry out test"},
        "test": {"active:carry out <object>"},
        "iron": {"active:carry out on <np>"},
        "acid": {"active:carry out with <np>"},
    },
    "We": {"crystal": {"active:wash <object>"}, "acetone": {"active:wash with <np>"}},
    "Solvents": {"solvent": {"<subject> active:evaporate"}, "toluene": {"solvent such as <np>"}},
    "The film": {
        "film": {"<subject> active:contain", "<subject> active:contain wax"},
        "wax": {"active:contain <object>"},
        "talc": {"passive:mix with <np>"},
    },
}


@pytest.mark.parametrize("opening", EXPECTED)
def test_templates(opening):
    [sentence] = [s for s in TREEBANK.sentences if TREEBANK.text.startswith(opening, s[0].start)]
    _, _, lemmas, tags, heads, deprels = zip(*sentence, strict=True)
    found = {}
    for word, pattern in syntactic_patterns(lemmas, tags, heads, deprels):
        found.setdefault(lemmas[word], set()).add(pattern)
    assert found == EXPECTED[opening]


def test_stanford_dependencies():
    found = syntactic_patterns(
        ["salt", "be", "dry", "in", "air"],
        ["NN", "VBD", "VBN", "IN", "NN"],
        [3, 3, 0, 3, 4],
        ["nsubjpass", "auxpass", "root", "prep", "pobj"],
    )
    assert list(found) == [(0, "<subject> passive:dry"), (4, "passive:dry in <np>")]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.data(), st.integers(0, 7))
def test_any_graph_gives_distinct_patterns_of_nouns(data, size):
    def column(values):
        return data.draw(st.lists(st.sampled_from(values), min_size=size, max_size=size))

    relations = [None, "conj", "nsubj", "obj", "obl", "case", "cop", "xcomp", "mark", "pobj", "nmod:poss"]
    tags = column(["NN", "VB", "VBN", "JJ"])
    found = list(
        syntactic_patterns(column(["to", "be", "tin"]), tags, column(range(size + 1)), column(relations))
    )
    assert len(set(found)) == len(found)
    assert all(tags[word] == "NN" and pattern.count("<") == 1 for word, pattern in found)
