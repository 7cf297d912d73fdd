import pytest

import lexdb
from tests.conftest import DEMO


@pytest.mark.parametrize("method", ["basilisk-c", "ensemble"])
def test_decisions_survive_a_rewind_and_apply_to_new_runs(demo, terms_of, method):
    run = demo.bootstrap(DEMO / "seeds", method=method, size=10, run="first")
    unwanted = terms_of(run, "SUBSTANCE", "learned")[0]
    demo.reject([unwanted])
    demo.accept(["water"], class_name="substance")

    def obeys(run):
        return unwanted not in terms_of(run, "SUBSTANCE") and terms_of(run, None, "accepted") == ["water"]

    assert obeys(run)
    run.rewind(to=0)
    assert obeys(run) and terms_of(run, None, "learned") == []
    assert obeys(demo.bootstrap(size=20)) and run.sizes() == {"DISEASE": 20, "SUBSTANCE": 20}
    assert obeys(demo.bootstrap(DEMO / "seeds", method=method, size=20, run="second"))
    assert obeys(demo.bootstrap({"FOOD": ["maize"]}, from_run="first", size=20))


def test_a_rejection_counts_against_a_terms_companions(corpus_of, terms_of):
    database = corpus_of("We saw zinc and bats. We saw zinc and copper. We saw zinc, owls and cats.")

    def scores(name):
        rows = database.bootstrap({"METAL": ["zinc"]}, size=4, run=name).lexicon().to_pylist()
        return {row["term"]: row["score"] for row in rows}

    before = scores("before")
    database.reject(["owls"])
    after = scores("after")
    assert after["copper"] - after["cats"] > before["copper"] - before["cats"]


def test_undeciding_restores_the_lexicon(demo, decisions_of):
    before = demo.run().lexicon()
    demo.reject(["Copper", "zinc"])
    demo.accept("no such thing", class_name="DISEASE")
    assert len(demo.run().lexicon()) == len(before) - 1
    demo.undecide(["copper", "zinc", "no such things"])
    assert demo.run().lexicon() == before and not decisions_of(demo)


def test_accepting_moves_a_term_out_of_its_other_class(demo, terms_of, decisions_of):
    demo.accept(["zinc"])
    demo.accept(["zinc"], class_name="DISEASE")
    assert decisions_of(demo) == {("DISEASE", "zinc"): "accepted"}
    assert "zinc" in terms_of(demo.run(), "DISEASE") and "zinc" not in terms_of(demo.run(), "SUBSTANCE")


def test_a_term_in_no_class_is_rejected_from_all(demo, decisions_of):
    demo.reject(["process"])
    assert decisions_of(demo) == {("DISEASE", "process"): "rejected", ("SUBSTANCE", "process"): "rejected"}
    assert demo.reject(["process"])["previous"].to_pylist() == ["rejected", "rejected"]


def test_a_listed_casing_means_itself(corpus_of, terms_of):
    database = corpus_of("We used zinc and tin. " * 30 + "We used zinc and TIN.")
    run = database.bootstrap({"METAL": ["zinc"]}, method="basilisk-c", size=2)
    database.reject(["TIN"])
    assert terms_of(run) == ["zinc", "tin"]


@pytest.mark.parametrize(
    ("terms", "class_name", "message"),
    [
        (["zinc", "process"], None, "--class: DISEASE or SUBSTANCE"),
        (["zinc"], "SUBSTANCES", "no class 'SUBSTANCES'"),
        (["zinc", " "], None, "cannot be empty"),
    ],
)
def test_a_mistake_records_nothing(demo, decisions_of, terms, class_name, message):
    with pytest.raises(lexdb.UsageError, match=message):
        demo.accept(terms, class_name=class_name)
    assert not decisions_of(demo)


@pytest.mark.parametrize("method", ["basilisk-c", "ensemble"])
def test_a_rewound_run_grows_back_the_same(demo, method):
    run = demo.bootstrap(DEMO / "seeds", method=method, size=23, run="tried")
    whole = run.lexicon().to_pylist()
    assert run.rewind(to=2).removed == {"DISEASE": 13, "SUBSTANCE": 13}
    assert run.lexicon().to_pylist() == [row for row in whole if row["iteration"] <= 2]
    assert demo.bootstrap(size=23).lexicon().to_pylist() == whole


def test_a_rewind_drops_stale_mentions_and_spares_branches(demo):
    run = demo.run()
    branch = demo.bootstrap({"FOOD": ["maize"]}, from_run=run.name, size={"FOOD": 1, "*": 40})
    before = branch.lexicon()
    run.store_mentions()
    with pytest.raises(lexdb.UsageError, match="from 0 to"):
        run.rewind(to=1000)
    assert run.rewind(to=1).dropped_mentions > 0
    assert demo.value("select count(*) from mentions") == 0 and branch.lexicon() == before


def test_deleting_a_run_asks_first(cli, demo_path):
    command = ("runs", demo_path, "--delete", "basilisk-c")
    assert "80 learned terms? [y/N]" in cli(*command, input="", ok=False).stderr
    assert "Deleted" in cli(*command, input="y\n").stderr
    with lexdb.connect(demo_path) as database:
        assert not database.runs()
