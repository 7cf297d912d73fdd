import pytest

from lexdb.corroborate.vetting import veto_for

METALS = ["copper and iron"] * 10 + ["zinc and copper"] * 10


@pytest.fixture
def reference_of(corpus_of):
    def make(*texts):
        with corpus_of(*texts) as database:
            return str(database.path)

    return make


@pytest.mark.parametrize(
    ("texts", "failing"),
    [
        ([*METALS, *["bread"] * 40], {"bread"}),  # and tin, which the reference lacks, passes
        ([*METALS, *["bread"] * 3], set()),  # too rare to tell
        (["copper", "iron", *["bread"] * 40], set()),  # the seeds set no standard
        (["nothing"], set()),
    ],
)
def test_only_evidence_fails_a_candidate(metals, reference_of, texts, failing):
    assert veto_for(metals, reference=reference_of(*texts))("METAL", ["bread", "tin", "zinc"]) == failing


def test_a_vetted_run_leaves_out_what_fails(metals, reference_of):
    reference = reference_of(*METALS, *["bread"] * 40)
    run = metals.store.bootstrap(
        {"METAL": ["copper", "iron"]}, method="basilisk-c", corroborate_every=1, reference=reference
    )
    assert run.lexicon()["term"].to_pylist() == ["copper", "iron", "tin", "zinc"]


def test_a_run_is_vetted_in_its_own_corpus(corpus_of):
    database = corpus_of("We sell copper, iron, bread and zinc.", *METALS, *["We ate bread."] * 40)
    run = database.bootstrap({"METAL": ["copper", "iron"]}, method="basilisk-c", corroborate_every=2)
    assert run.lexicon()["term"].to_pylist() == ["copper", "iron", "zinc"]
    assert veto_for(run, reference=str(database.path))("METAL", ["bread", "zinc"]) == {"bread"}
