import json
import math
from collections import defaultdict

import pytest

from lexdb import UsageError
from lexdb.write.patterns import patterns


def test_patterns_are_those_that_a_class_shares_by_rlogf(demo):
    known = set(demo.run().lexicon("DISEASE")["term"].to_pylist())
    members = defaultdict(set)
    for coordination, term in demo.rows("select coordination_id, term from coordination_members"):
        members[coordination].add(term)
    expected = {
        ", ".join(sorted(terms)): pytest.approx(shared / len(terms) * math.log2(shared))
        for terms in members.values()
        if (shared := len(terms & known)) >= 2
    }
    found = patterns(demo.run(), "disease").to_pydict()
    assert len(expected) > 5
    assert dict(zip(found["pattern"], found["score"], strict=True)) == expected
    assert found["score"] == sorted(found["score"], reverse=True)
    assert all(set(examples.split("; ")) <= known for examples in found["examples"])


def test_a_run_shows_only_the_patterns_that_it_used(demo, tmp_path):
    seeds = {"SUBSTANCE": demo.run().lexicon("SUBSTANCE")["term"].to_pylist()}
    pairs = demo.bootstrap(seeds, method="basilisk-c", settings={"max_length": 2}, size=5)
    general = demo.bootstrap(seeds, method="basilisk-g", settings={"min_frequency": 1}, size=5)
    assert set(patterns(pairs)["size"].to_pylist()) == {2}
    kinds = set(patterns(general)["kind"].to_pylist())
    assert kinds and "coordination" not in kinds

    (tmp_path / "more.txt").write_text("Copper and tin melt.")
    demo.ingest(tmp_path / "more.txt")
    with pytest.raises(UsageError, match="last ingest"):
        patterns(general)
    demo.bootstrap(run=general.name, size=20)
    assert len(patterns(general))


def test_the_command_prints_and_writes(cli, demo_path, tmp_path):
    cli("patterns", demo_path, "--limit", 2, "-o", "patterns.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "patterns.jsonl").read_text("utf-8").splitlines()]
    assert [row["rank"] for row in rows] == [1, 2, 1, 2]
    assert rows[0]["pattern"] in cli("patterns", demo_path).stdout


def test_the_ensemble_shows_the_kinds_that_have_weight(demo):
    seeds = {"SUBSTANCE": demo.run().lexicon("SUBSTANCE")["term"].to_pylist()}
    run = demo.bootstrap(seeds, method="ensemble", settings={"spelling": 0}, size=20)
    kinds = set(patterns(run)["kind"].to_pylist())
    assert {"coordination", "context"} <= kinds and "spelling" not in kinds


def test_a_run_keeps_its_own_patterns_beside_a_stricter_one(demo):
    seeds = {"METAL": ["copper", "nickel", "zinc", "cobalt"]}
    run = demo.bootstrap(seeds, method="basilisk-g", settings={"min_frequency": 1}, size=20)
    before = run.patterns()
    stricter = demo.bootstrap(seeds, method="basilisk-g", settings={"min_frequency": 3}, size=20)
    assert run.patterns() == before != stricter.patterns()
