from math import log

import pytest

import lexdb
from lexdb.corroborate.reranking import rerank

NOT_FOUND = -99999
# Hits: copper 3, iron 2, zinc 2, tin 4, metal 1; zinc-copper 2, zinc-iron 1, tin-iron 1, tin-metal 1.
TEXTS = ["zinc copper iron", "zinc copper", "copper", "tin iron", "tin metals", "tin", "tin"]


@pytest.fixture
def reference(corpus_of):
    with corpus_of(*TEXTS) as database:
        return database.path


def scores(run):
    return {row["term"]: row["score"] for row in run.lexicon().to_pylist() if row["origin"] == "learned"}


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("max-seed", {"zinc": log(2 / 6), "tin": log(1 / 8)}),
        ("avg-seed", {"zinc": (log(2 / 6) + log(1 / 4)) / 2, "tin": (log(1 / 8) + NOT_FOUND) / 2}),
        ("hypernym", {"tin": log(1 / 4), "bread": NOT_FOUND, "zinc": NOT_FOUND}),
    ],
)
def test_scores_are_those_of_the_slides(metals, reference, by, expected):
    before = metals.lexicon()
    reranked = rerank(metals, by=by, reference=reference, smooth=False)
    expected = expected | {"bread": NOT_FOUND}
    assert list(scores(reranked)) == list(expected)
    assert scores(reranked) == pytest.approx(expected, rel=1e-12)
    assert reranked.lexicon()[:2] == before[:2]
    assert metals.lexicon() == before


def test_the_median_counts_seeds_without_hits(metals, reference):
    run = metals.store.bootstrap({"METAL": ["copper", "iron", "gold"]}, method="basilisk-c")
    found = scores(rerank(run, by="median-seed", reference=reference, smooth=False))
    assert found == pytest.approx({"zinc": log(1 / 4), "bread": NOT_FOUND, "tin": NOT_FOUND})


def test_smoothing_puts_many_meetings_above_one(metals, corpus_of):
    with corpus_of("bread copper", *["zinc copper"] * 5, *["zinc"] * 3) as other:
        path = other.path
    assert list(scores(rerank(metals, reference=path, smooth=False))) == ["bread", "zinc", "tin"]
    assert list(scores(rerank(metals, reference=path))) == ["zinc", "bread", "tin"]


def test_filters_and_a_named_hypernym(metals, reference):
    assert list(scores(rerank(metals, reference=reference, top=1))) == ["zinc"]
    assert list(scores(rerank(metals, reference=reference, threshold=-50))) == ["zinc", "tin"]
    assert rerank(metals, reference=reference, threshold=0).sizes() == {"METAL": 0}
    named = rerank(metals, by="hypernym", hypernyms={"metal": "Copper"}, reference=reference, threshold=-50)
    assert list(scores(named)) == ["zinc"]


def test_repeating_refreshes_one_run_and_sees_a_changed_reference(metals, reference, tmp_path):
    first = rerank(metals, reference=reference)
    assert scores(first)["bread"] == NOT_FOUND
    (tmp_path / "more.txt").write_text("bread iron")
    with lexdb.connect(reference) as database:
        database.ingest(tmp_path / "more.txt")
    assert rerank(metals, reference=reference) == rerank(first, reference=reference) == first
    assert scores(first)["bread"] > NOT_FOUND
    assert len(metals.store.runs()) == 2


def test_the_reference_may_be_the_database_itself(metals, tmp_path):
    (tmp_path / "link.duckdb").symlink_to(metals.store.path)
    own = scores(rerank(metals))
    assert min(own.values()) > NOT_FOUND
    assert scores(rerank(metals, reference=tmp_path / "link.duckdb")) == own


def test_a_run_of_seeds_alone_is_reranked_to_the_same(metals):
    bare = metals.store.bootstrap({"METAL": ["tin"]}, method="basilisk-c", size=0)
    assert rerank(bare).lexicon() == bare.lexicon()


def test_a_reranked_run_is_branched_from_and_not_continued(demo):
    kept = rerank(demo.run(), top=10)
    with pytest.raises(lexdb.UsageError, match="--from"):
        demo.bootstrap(size=20)
    branch = demo.bootstrap(from_run=kept.name, size=20)
    assert branch.method == "basilisk-c"
    assert branch.lexicon(size=10) == kept.lexicon()
    assert set(branch.sizes().values()) == {20}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "best"}, "Choose --by from"),
        ({"top": 0}, "1 or more"),
        ({"threshold": float("nan")}, "finite"),
        ({"hypernyms": {"METAL": "ore"}}, "Add --by hypernym"),
        ({"by": "hypernym", "hypernyms": {"FOOD": "meal"}}, "no class 'FOOD'"),
        ({"by": "hypernym", "hypernyms": {"METAL": " "}}, "empty"),
        ({"into": "metals"}, "already a run"),
        ({"reference": "missing.duckdb"}, "no database at.*--reference"),
        ({"reference": __file__}, "--reference takes a lexdb database"),
    ],
)
def test_a_mistake_is_named_and_makes_no_run(metals, options, message):
    with pytest.raises(lexdb.LexdbError, match=message):
        rerank(metals, **options)
    assert len(metals.store.runs()) == 1


def test_the_command_starts_from_the_original_each_time(cli, demo_path):
    cli("rerank", demo_path, "--by", "max-seed", "--top", "3")
    second = cli("rerank", demo_path, "--by", "avg-seed", "--threshold", "-99999", "--into", "mean")
    assert "SUBSTANCE: kept 40 of 40 terms" in second.stderr
    assert (
        "--hypernym SUBSTANCE=WORD"
        in cli("rerank", demo_path, "--by", "hypernym", "--hypernym", "substance=qq").stderr
    )
    assert "is for --web" in cli("rerank", demo_path, "--index", "x", ok=False).stderr
