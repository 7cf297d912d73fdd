import random

import pytest

from lexdb import UsageError
from lexdb.bootstrap.ensemble import KINDS, Ensemble
from lexdb.bootstrap.method import ClassState, Step
from tests.bootstrap.ensemble_reference import Evidence
from tests.conftest import DEMO

FRAMES = {
    "DRUG": [
        "They were treated with {} for a week.",
        "We gave a dose of {} daily.",
        "They tolerated {} well.",
    ],
    "ROCK": [
        "The cliff consists of {} in layers.",
        "They quarried {} nearby.",
        "We found a vein of {} there.",
    ],
    None: ["The report mentions {} twice.", "They discussed {} at length.", "It depends on {} in part."],
}


def invent(chance, count):
    syllables = ["ba", "ko", "mi", "du", "fe", "zo", "ni", "ra", "lu", "ve"]
    return list({"".join(chance.choices(syllables, k=4)) + "tion": None for _ in range(count)})


@pytest.fixture
def planted(corpus_of):
    """Two classes of invented nouns that only their contexts tell from many others."""
    chance = random.Random(0)
    nouns = invent(chance, 500)
    classes = {"DRUG": nouns[:40], "ROCK": nouns[40:80], None: nouns[80:]}
    sentences = [
        frame.format(noun)
        for name in classes
        for noun in classes[name]
        for frame in chance.sample(FRAMES[name], 2)
    ]
    sentences += [frame.format("medicine") for frame in FRAMES["DRUG"]]
    sentences += ["They know other medicines.", "They like medicines such as these."]
    sentences += [f"They began {noun} therapy." for noun in [*classes["DRUG"][:20], "hidozation"]]
    sentences += [f"They had {noun}-induced nausea." for noun in [*classes["DRUG"][:20], "hidozation"]]
    return corpus_of(" ".join(sentences)), classes


def terms_of(run, name):
    return set(run.lexicon(name)["term"].to_pylist())


@pytest.mark.parametrize("names", [["ROCK"], ["DRUG", "ROCK"]])
def test_recovers_a_planted_class_and_stops_by_itself(planted, names):
    database, classes = planted
    run = database.bootstrap({name: classes[name][:5] for name in names})
    assert terms_of(run, "ROCK") == set(classes["ROCK"])
    assert "stopped by itself" in run.stop_reasons["ROCK"]
    assert database.bootstrap().lexicon() == run.lexicon()


def test_learns_a_noun_seen_only_inside_phrases_and_no_hypernym(planted):
    database, classes = planted
    terms = terms_of(database.bootstrap({"DRUG": classes["DRUG"][:5]}, size=45), "DRUG")
    assert "hidozation" in terms
    assert not {"medicine", "medicines"} & terms


def test_drift_rises_beyond_the_class(planted):
    database, classes = planted
    drift = database.bootstrap({"ROCK": classes["ROCK"][:5]}, size=80).iterations()["drift"].to_pylist()
    assert drift[0] == 0
    assert drift[-1] > 0.5


@pytest.mark.parametrize("seed", range(2))
def test_scores_equal_the_formulas_worked_out_from_scratch(planted, seed):
    database, classes = planted
    chance = random.Random(seed)
    seeds = {
        name: chance.sample(classes[name], 3) + chance.sample(classes[None], 1) for name in ("DRUG", "ROCK")
    }
    rejected = {"DRUG": chance.sample(sorted(set(classes["ROCK"]) - set(seeds["ROCK"])), 2)}
    database.bootstrap(seeds, iterations=3, settings={"specificity": 0}, negative=rejected)
    run = database.bootstrap(iterations=8)
    assert database.value("select max(size) from patterns") > 250
    for iteration in range(1, 9):
        for name in seeds:
            rows = run.lexicon(name).to_pylist()
            members = {row["term"] for row in rows if row["iteration"] < iteration}
            evidence = Evidence(database, members, set(rejected.get(name, ())))
            scores = {row["term"]: row["score"] for row in rows if row["iteration"] == iteration}
            assert len(scores) >= 5
            assert scores == pytest.approx({term: evidence.of(term) for term in scores}, abs=0.002)
            stored = "select seed_evidence from stored_iterations where class = ? and iteration = ?"
            expected = sum(evidence.of(term, is_left_out=True) for term in seeds[name]) / 5
            assert database.value(stored, name, iteration) == pytest.approx(expected, abs=0.002)


def test_tight_seeds_stop_a_class_where_loose_ones_go_on():
    def stop_with(seed_evidence):
        steps = [
            Step(n + 1, 1000 * n + 1, [score] * 1000, 5, seed_evidence) for n, score in enumerate((30, 12, 3))
        ]
        return Ensemble().stop(ClassState("C", 0, 0, 3000, steps), corpus_terms=10_000).last_place

    assert (stop_with(30), stop_with(12)) == (1000, 2000)


def test_a_broad_class_goes_on_far_from_its_core():
    steps = [Step(1, 1, [20] * 100, 50, 10), Step(2, 101, [9] * 1000, 0.8, 10)]
    assert Ensemble().stop(ClassState("C", 0, 0, 1100, steps), corpus_terms=10_000) is None


def test_a_term_rejected_from_one_class_can_join_another(corpus_of):
    database = corpus_of(
        "They mix zinc and talc. They mix zinc, tin and talc. We saw basalt, granite, slate and talc."
    )
    seeds = {"METAL": ["zinc", "tin"], "ROCK": ["basalt"]}
    assert "talc" in terms_of(database.bootstrap(seeds, size=3), "METAL")
    assert "talc" in terms_of(
        database.bootstrap(seeds, size=3, run="b", negative={"METAL": ["talc"]}), "ROCK"
    )


def test_rejections_count_against_terms_like_them(corpus_of):
    chance = random.Random(1)
    nouns = invent(chance, 120)
    seeds, wanted, unwanted = nouns[:4], nouns[4:16], nouns[16:26]
    text = [f"They quarried {noun} nearby." for noun in seeds + wanted]
    text += [f"They sold {noun} abroad." for noun in seeds + unwanted]
    text += [f"It depends on {noun} in part." for noun in nouns[26:]]
    database = corpus_of(" ".join(text))
    settings = {"spelling": 0, "ending": 0}
    assert terms_of(database.bootstrap({"R": seeds}, size=5, settings=settings), "R") <= {*seeds, *unwanted}
    warned = database.bootstrap(
        {"R": seeds}, size=5, settings=settings, run="warned", negative={"R": unwanted[:3]}
    )
    assert terms_of(warned, "R") <= {*seeds, *wanted}


def test_an_abbreviation_follows_its_long_form(corpus_of):
    database = corpus_of("They had atrial fibrillation (AF) and saw a doctor (GP) or a surgeon (see below).")
    run = database.bootstrap(
        {"D": ["atrial fibrillation"]}, size=1, settings={**dict.fromkeys(KINDS, 0), "abbreviation": 1}
    )
    assert terms_of(run, "D") == {"atrial fibrillation", "AF"}
    assert database.rows("select pattern from patterns where kind = 'abbreviation'") == [
        ("atrial fibrillation (AF)",)
    ]


def test_needs_some_evidence(demo):
    with pytest.raises(UsageError, match="weight above 0"):
        demo.bootstrap(DEMO / "seeds", settings=dict.fromkeys(KINDS, 0))


def test_a_branch_weighs_its_seeds_anew_if_they_or_the_settings_changed(demo):
    def weighed(run):
        query = "select class from stored_iterations where run = ? and iteration = 1 and seed_evidence > 0"
        return {name for (name,) in demo.rows(query, run.name)}

    parent = demo.bootstrap(DEMO / "seeds", size=5).name
    assert weighed(demo.bootstrap(from_run=parent, size=5)) == {"DISEASE", "SUBSTANCE"}
    assert weighed(demo.bootstrap({"SUBSTANCE": ["borax"]}, from_run=parent, size=5)) == {"DISEASE"}
    assert weighed(demo.bootstrap(from_run=parent, size=5, settings={"context": 0})) == set()
