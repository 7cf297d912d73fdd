import random
from collections import Counter
from itertools import combinations
from string import ascii_lowercase

import pytest

import lexdb
from lexdb.read.terms import read_term_lists
from tests.conftest import DEMO

SPAN = ("start", "end", "term")
AWKWARD = (
    "Dopamine (DA) rose. DA fell, as did 5-hydroxy\n  tryptamine (5-HT) and 5-HT. "
    "Mass spectrometry (MS) saw MS.",
    "Zinc and lead poisoning. In it we found In, Mg and 5 mg of fatty acids. Fatty. Acids. DA is new.",
    "",
    "AIDS PATIENTS RECEIVED NOTHING. AIDS is an acronym.",
    "THERE IS NO ZINC LEFT IN THESE FLEXIBLE PVC PIPES. Étain, 𝛂 zinc tin; NO and systems biology (zinc).",
)


def assert_search_finds_what_tag_does(run):
    tagged = run.tag().to_pylist()
    names = dict(run.store.rows("select document_id, name from documents"))
    for name in run.classes:
        found = run.search(name).mentions.to_pylist()
        assert found and [(names[row["document_id"]], *map(row.get, SPAN)) for row in found] == [
            (row["name"], *map(row.get, SPAN)) for row in tagged if row["class"] == name
        ]


def test_search_agrees_with_tag_on_the_demo(ensemble, monkeypatch):
    monkeypatch.setattr("lexdb.curate.excerpts._RANGE_TOKENS", 5000)
    assert_search_finds_what_tag_does(ensemble)


def test_search_agrees_with_tag_on_symbols_capitals_and_abbreviations(corpus_of):
    substances = [
        "dopamine",
        "5-hydroxy tryptamine",
        "zinc",
        "tin",
        "lead",
        "In",
        "Mg",
        "fatty acid",
        "NO",
        "PVC",
    ]
    seeds = {
        "SUBSTANCE": [*substances, "étain"],
        "OTHER": ["lead poisoning", "systems biology", "MS", "AIDS"],
    }
    assert_search_finds_what_tag_does(corpus_of(*AWKWARD).bootstrap(seeds, size=0))


@pytest.mark.parametrize("opening", [1, 20])
def test_search_sums_up_by_term_document_and_sentence(corpus_of, monkeypatch, opening):
    monkeypatch.setattr("lexdb.curate.layout._OPENING_DOCUMENTS", opening)
    database = corpus_of("Zinc is grey. It rains. Tin, zinc and zinc.", "No metal.", "We like tin.")
    run = database.bootstrap({"METAL": ["zinc", "tin", "gold"]}, size=0)
    found = run.search("metal")
    assert [tuple(row.values()) for row in found.terms().to_pylist()] == [("zinc", 3, 1), ("tin", 2, 2)]
    assert [(row["name"], row["terms"]) for row in found.documents(1).to_pylist()] == [
        ("d0", ["zinc (3)", "tin (1)"])
    ]
    texts = run.search("METAL", terms=["Tin"]).sentences()["text"].to_pylist()
    assert texts == ["Tin, zinc and zinc.", "We like tin."]
    assert [found.sentences(limit)["terms"].to_pylist() for limit in (0, 2)] == [
        [],
        [["zinc"], ["tin", "zinc", "zinc"]],
    ]
    assert not run.search("METAL", terms=["gold"]).sentences()
    with pytest.raises(lexdb.UsageError, match="'iron' is not in METAL"):
        run.search("METAL", terms=["iron"])


def test_a_learned_term_is_vouched_for_by_earlier_ones_alone(ensemble):
    rows = {row["term"]: row for row in ensemble.lexicon("SUBSTANCE").to_pylist()}
    found = ensemble.explain("Zinc")
    verdict, other = found.verdicts
    assert (verdict.status, verdict.rank, other.status) == ("learned", rows["zinc"]["rank"], "unlearned")
    vouchers = [row["term"] for row in found.vouchers.to_pylist() if row["class"] == "SUBSTANCE"]
    assert "copper" in vouchers
    assert all(rows[term]["iteration"] < verdict.iteration for term in vouchers)
    assert "copper, zinc" in found.evidence["pattern"].to_pylist()
    assert [line.match.lower() for line in found.lines] == ["zinc"] * 5
    assert len({line.document for line in found.lines}) == 5


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        ("copper", "It is a seed"),
        ("process", "other terms scored higher until the class reached its size"),
        ("severe", "seldom uses it as a noun"),
        ("selected from", "never has it as a whole noun phrase"),
        ("'; drop table terms; --", "not in the corpus"),
    ],
)
def test_each_reason(ensemble, term, reason):
    assert reason in ensemble.explain(term).verdicts[0].reason


def test_a_name_for_a_kind_is_said_to_be_one(corpus_of):
    database = corpus_of("We used zinc and other metals. They sell metals such as tin. We used tin and zinc.")
    assert (
        "name of a kind"
        in database.bootstrap({"METAL": ["zinc"]}, size=1).explain("metal").verdicts[0].reason
    )


def test_decisions_reserves_and_slips_are_explained(demo, terms_of):
    run = demo.bootstrap({"METAL": ["copper", "nickel"]}, method="basilisk-c", size=3)
    spare = demo.value("select term from run_members where run = ? and place = 5", run.name)
    assert "--size METAL=5" in run.explain(spare).verdicts[0].reason
    assert terms_of(demo.bootstrap(size=5))[-1] == spare
    for decide, status in ((demo.reject, "rejected"), (demo.accept, "accepted")):
        decide([spare])
        assert run.explain(spare).verdicts[0].status == status
    assert run.explain("coper").near[0] == "copper"


def test_lines_show_what_would_be_tagged_and_do_not_repeat(corpus_of):
    database = corpus_of(*["We took 5 mg of it with Mg and Zn."] * 3, "The Mg burns.")
    lines = database.bootstrap({"METAL": ["Mg"]}, size=0).explain("Mg").lines
    assert [(line.before, line.match) for line in lines] == [
        ("We took 5 mg of it with ", "Mg"),
        ("The ", "Mg"),
    ]


def test_groups_keep_kinds_apart(ensemble):
    rows = ensemble.store.suggest(limit=8).groups.to_pylist()
    group = {row["term"]: row["group"] for row in rows}
    assert len(group) == len(rows) and min(Counter(group.values()).values()) >= 4
    assert group["copper"] == group["zinc"] != group["diabetes"] == group["hypertension"]


def test_stray_seeds_are_named_and_bring_in_no_others(ensemble):
    found = ensemble.store.suggest(
        {"METAL": ["copper", "nickel", "zinc", "iron", "asthma", "coper"]}, limit=30
    )
    doubts = {row["seed"]: row["doubt"] for row in found.doubts.to_pylist()}
    assert doubts == {"asthma": "out of place", "coper": "absent"}
    terms = found.terms["term"].to_pylist()
    assert "manganese" in terms[:3] and not {"copper", "asthma", "bronchitis"} & {*terms}


def test_lines_show_a_word_by_itself_before_inside_longer_names(corpus_of):
    texts = [f"Case {number} had kidney disease and asthma." for number in range(8)]
    database = corpus_of(*texts, "They had kidney disease. The disease was mild.")
    run = database.bootstrap({"D": ["asthma"]}, size=1)
    assert run.explain("disease", lines=2).lines[0].after == " was mild."


def test_search_agrees_with_tag_on_lists_and_wrapped_lines(corpus_of, monkeypatch):
    monkeypatch.setattr("lexdb.curate.excerpts._RANGE_TOKENS", 300)
    draw = random.Random(0).choice
    words = ["zinc", "tin", "fatty acid", "zinc", "we", "use", "étain", "tin oxide (TO)", "TO", "In"]
    gaps = [" ", " ", " ", "\n", "\n", "\t", "\r\n", " \n ", "\n\n", "\t\t"]
    texts = ["".join(draw(gaps) + draw(words) for _ in range(25)) for _ in range(80)]
    database = corpus_of("zinc\ntin\nzinc", "we use zinc\ntin for this", *texts)
    run = database.bootstrap({"METAL": ["zinc", "tin", "fatty acid", "étain", "tin oxide", "In"]}, size=0)
    assert run.search("METAL").mentions["end"].to_pylist()[:4] == [4, 8, 13, 15]
    assert_search_finds_what_tag_does(run)


def test_few_coordinations_cast_no_doubt_on_good_seeds(ensemble):
    seeds = read_term_lists([DEMO / "seeds"])
    assert not ensemble.store.suggest(seeds).doubts
    seeds["DISEASE"].append("zinc")
    assert ensemble.store.suggest(seeds).doubts["seed"].to_pylist() == ["zinc"]


@pytest.mark.parametrize(("lists", "doubts"), [(4, []), (20, ["out of place"])])
def test_a_low_fit_counts_once_the_evidence_is_ample(corpus_of, lists, doubts):
    metals = ["zinc", "tin", "copper", "nickel"]
    pairs = [*combinations(metals, 2), *(("mercury", metal) for metal in metals[: lists // 4])]
    pairs += [("mercury", f"planet{letter}") for letter in ascii_lowercase[: lists * 3 // 4]]
    database = corpus_of(*(f"We saw the {one} and the {other}." for one, other in pairs))
    assert database.suggest({"METAL": [*metals, "mercury"]}).doubts["doubt"].to_pylist() == doubts
