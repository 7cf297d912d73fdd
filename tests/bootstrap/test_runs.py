import pytest

import lexdb
from lexdb import UsageError
from lexdb.bootstrap.loop import Growth
from lexdb.bootstrap.seeds import SeedNote
from tests.conftest import DEMO

SEEDS = DEMO / "seeds"
each_method = pytest.mark.parametrize("method", ["basilisk-c", "ensemble"])


@each_method
def test_sizes_are_exact_prefixes_and_steps_change_nothing(demo, learned, method):
    whole = demo.bootstrap(SEEDS, method=method, run="whole", size=33)
    assert whole.sizes() == {"DISEASE": 33, "SUBSTANCE": 33}
    uneven = demo.bootstrap(SEEDS, method=method, run="steps", size={"disease": 2, "SUBSTANCE": 17})
    assert learned(uneven) == {
        "DISEASE": learned(whole)["DISEASE"][:2],
        "SUBSTANCE": learned(whole)["SUBSTANCE"][:17],
    }
    demo.bootstrap(size=21)
    assert demo.bootstrap(size=33).lexicon() == whole.lexicon()


@each_method
def test_an_interrupted_run_goes_on_to_the_same_lexicon(demo, method):
    def interrupt(event):
        if isinstance(event, Growth) and event.iteration == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        demo.bootstrap(SEEDS, method=method, run="broken", size=28, progress=interrupt)
    assert demo.run().sizes() == {"DISEASE": 15, "SUBSTANCE": 15}
    assert "interrupted" in demo.run().stop_reasons["DISEASE"]
    resumed = demo.bootstrap()
    assert resumed.lexicon() == demo.bootstrap(SEEDS, method=method, run="whole", size=28).lexicon()


@each_method
def test_threads_and_the_order_of_classes_change_nothing(demo_path, method):
    seeds = {"A": ["copper", "nickel", "ethanol"], "B": ["asthma", "diabetes"]}
    lexicons = []
    for threads, ordered in ((1, seeds), (4, {"B": seeds["B"][::-1], "A": seeds["A"][::-1]})):
        with lexdb.connect(demo_path, threads=threads) as database:
            lexicons.append(database.bootstrap(ordered, method=method, run=f"t{threads}", size=40).lexicon())
    assert lexicons[0] == lexicons[1]


def test_the_same_seeds_resume_and_others_do_not(demo):
    assert demo.bootstrap(SEEDS, method="basilisk-c", size=42).name == "basilisk-c"
    assert demo.bootstrap({"M": ["zinc"]}, method="basilisk-c", size=1).name == "basilisk-c-2"
    assert demo.run().classes_elsewhere() == {"DISEASE": "basilisk-c", "SUBSTANCE": "basilisk-c"}
    for request in ({"seeds": {"M": ["zinc"]}}, {"growth": 0.5}, {"method": "ensemble"}):
        with pytest.raises(UsageError, match="--from basilisk-c"):
            demo.bootstrap(run="basilisk-c", **request)


def test_a_smaller_size_deletes_nothing(demo):
    run = demo.bootstrap(size=10)
    assert run.sizes()["DISEASE"] == 40
    assert "rewind" in run.stop_reasons["DISEASE"]


def test_a_branch_keeps_its_parents_terms_and_adds_a_class(demo, learned):
    before = learned(demo.run())
    request = {"seeds": {"ORGAN": ["liver", "kidney"]}, "from_run": "basilisk-c", "iterations": 1}
    branch = demo.bootstrap(**request)
    assert branch.sizes() == {"DISEASE": 45, "ORGAN": 5, "SUBSTANCE": 45}
    assert learned(branch)["DISEASE"][:40] == before["DISEASE"]
    assert learned(demo.run("basilisk-c")) == before
    assert demo.bootstrap(**request).name == branch.name
    demo.delete_run("basilisk-c")
    assert branch.sizes()["DISEASE"] == 45


@pytest.mark.parametrize("size", [43, 60])
def test_a_branch_starts_from_its_parent_as_that_now_is(demo, learned, size):
    demo.bootstrap(size=42)
    early = demo.bootstrap(from_run="basilisk-c", iterations=0)
    parent = demo.bootstrap(run="basilisk-c", size=size)
    assert learned(demo.bootstrap(from_run="basilisk-c", iterations=0)) == learned(parent)
    assert demo.bootstrap(from_run="basilisk-c", run=early.name, iterations=0).sizes()["DISEASE"] == 42


def test_one_iteration_is_singular(demo):
    assert (
        demo.bootstrap({"M": ["zinc"]}, method="basilisk-c", iterations=1)
        .stop_reasons["M"]
        .endswith(" 1 iteration")
    )


def test_a_half_ingested_corpus_is_refused_until_it_is_settled(demo, tmp_path):
    def interrupt(_progress):
        raise KeyboardInterrupt

    more = tmp_path / "more.csv"
    more.write_text("text\nZinc and tin.\nLead and tin.\n")
    with pytest.raises(KeyboardInterrupt):
        demo.ingest(more, batch_characters=1, workers=1, progress=interrupt)
    with pytest.raises(lexdb.DatabaseError, match=r"interrupted.*--limit 1"):
        demo.bootstrap(size=41)
    assert demo.ingest(more, limit=1).added == 0
    assert demo.bootstrap(size=41).sizes()["DISEASE"] == 41


@each_method
def test_rejected_terms_leave_and_the_size_is_made_up(demo, learned, method):
    first = [term for term, _ in learned(demo.bootstrap(SEEDS, method=method, size=42))["DISEASE"][:3]]
    run = demo.bootstrap(size=42, negative={"disease": first})
    terms = [term for term, _ in learned(run)["DISEASE"]]
    assert len(terms) == 42
    assert not set(first) & set(terms)


def test_a_negative_file_means_the_only_class(demo, tmp_path):
    (tmp_path / "not-these.txt").write_text("zinc\n")
    demo.bootstrap({"METAL": ["copper"]}, size=1, negative=tmp_path / "not-these.txt")
    assert demo.rows("select class, term, decision from decisions") == [("METAL", "zinc", "rejected")]
    with pytest.raises(UsageError, match="CLASS=PATH"):
        demo.bootstrap(run="basilisk-c", negative=tmp_path / "not-these.txt")


def test_a_sheet_of_decisions_as_negatives_rejects_only_what_it_rejects(demo, tmp_path):
    (tmp_path / "sheet.csv").write_text("term,decision\ntin,accept\nwater,reject\nzinc,\n")
    demo.bootstrap({"M": ["copper"]}, method="basilisk-c", size=0, negative=tmp_path / "sheet.csv")
    assert demo.rows("select term, decision from decisions") == [("water", "rejected")]


def test_a_seed_that_was_rejected_does_not_vanish_in_silence(cli, demo_path, tmp_path):
    with lexdb.connect(demo_path) as database:
        database.reject(["zinc"], class_name="SUBSTANCE")
    (tmp_path / "SUBSTANCE.txt").write_text("zinc\ntin\n")
    spaced = demo_path.rename(tmp_path / "my demo.duckdb").name
    said = cli("bootstrap", spaced, "--seeds", "SUBSTANCE.txt", "--size", 0).stderr
    assert "'zinc' is left out as rejected" in said and "'tin'" not in said
    assert "lexdb export 'my demo.duckdb'" in said


def test_seeds_are_normalised_as_the_corpus_is(corpus_of):
    database = corpus_of(
        "They saw ESRD, fatty acids and zinc. Both CO and Co were found. It held zinc and copper."
    )
    events = []
    seeds = {"X": [" Fatty  Acid", "ZINC", "esrd", "CO", "coppr", "zinc"]}
    run = database.bootstrap(seeds, method="basilisk-c", size=0, progress=events.append)
    assert {row["term"]: row["frequency"] for row in run.lexicon().to_pylist()} == {
        "CO": 1,
        "ESRD": 1,
        "coppr": 0,
        "fatty acids": 1,
        "zinc": 2,
    }
    assert SeedNote("X", "esrd", taken_as="ESRD") in events
    assert SeedNote("X", "coppr", near=["copper"]) in events


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"seeds": {"X": ["coper"]}}, "No seed of X .* copper"),
        ({"seeds": {"X": ["zinc"], "Y": ["Zinc"]}}, "both X and Y"),
        ({"seeds": {"X": "zinc"}}, "list of terms"),
        ({"seeds": {"X": ["zinc", None]}}, "all strings"),
        ({"seeds": {"X": SEEDS}}, "all strings"),
        ({"seeds": {"X": ["zinc; tin"]}}, "'zinc; tin'.*one a line"),
        ({"from_run": "basilisk-c", "run": "basilisk-c"}, "another --run name"),
        ({"seeds": {}}, "No seeds"),
        ({"seeds": {"X": ["zinc"]}, "method": "magic"}, "ensemble, basilisk-c"),
        ({"seeds": {"X": ["zinc"]}, "settings": {"colour": 1}}, "no setting 'colour'"),
        ({"seeds": {"X": ["zinc"]}, "settings": {"context": "much"}}, "must be a number"),
        ({"seeds": {"X": ["zinc"]}, "growth": -1}, "0 or more"),
        ({"seeds": {"X": ["zinc"]}, "size": {"Y": 3}}, "no class 'Y'"),
        ({"seeds": {"X": ["zinc"]}, "size": 3, "iterations": 3}, "not both"),
        ({"run": "missing"}, "The runs are: basilisk-c"),
    ],
)
def test_a_mistake_is_named_and_makes_no_run(demo, request_, message):
    with pytest.raises(UsageError, match=message):
        demo.bootstrap(**request_)
    assert demo.info()["runs"] == 1


@each_method
def test_a_run_goes_on_with_text_added_later(corpus_of, tmp_path, method):
    database = corpus_of("It holds zinc, copper and nickel.")
    before = database.bootstrap({"M": ["zinc"]}, method=method, size=5).lexicon()["term"].to_pylist()
    (tmp_path / "more.txt").write_text("It holds cobalt, copper and zinc.")
    database.ingest(tmp_path / "more.txt")
    assert database.run().lexicon()["term"].to_pylist() == before
    assert database.bootstrap(size=5).lexicon()["term"].to_pylist() == [*before, "cobalt"]


def test_a_symbol_keeps_its_capital_where_the_corpus_mostly_lacks_it(corpus_of):
    database = corpus_of("It holds zinc and Mg. " + "The dose is in mg. The strip is in cm. " * 5)
    run = database.bootstrap({"METAL": ["zinc", "Mg"]}, size=0)
    database.accept(["Cm"], class_name="METAL")
    assert run.tag(["Take 5 mg of Mg and 2 cm of Cm."])["text"].to_pylist() == ["Mg", "Cm"]


def test_progress_leaves_out_the_reserve(demo):
    events = []
    run = demo.bootstrap({"METAL": ["copper", "zinc"]}, size=3, progress=events.append)
    assert (events[-1].learned, events[-1].newest) == (3, run.lexicon()["term"].to_pylist()[2:])
