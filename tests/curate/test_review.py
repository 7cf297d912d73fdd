import os
import re
import shlex
import signal
import sys

import pexpect
import pytest
from typer.testing import CliRunner

import lexdb
from lexdb.cli.deciding import advise
from lexdb.cli.main import app
from lexdb.curate.advice import AdvisedSizes
from lexdb.curate.doubts import Boundary
from tests.conftest import DEMO

PROMPT = r"\[a\]ccept"


@pytest.fixture
def terminal(demo_path):
    children = []

    def start(*options):
        children.append(
            pexpect.spawn(
                sys.executable,
                ["-m", "lexdb", "review", str(demo_path), *options],
                env={**os.environ, "TERM": "dumb"},
                encoding="utf-8",
                timeout=120,
            )
        )
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def asked(child):
    """The number, class and term of the next question, whose first line must quote the term."""
    child.expect(PROMPT)
    number, class_name, term, line = re.search(
        r"(\d+)/\d+  (\w+)\?  (.+?)  \(.*\n(.*)", child.before
    ).groups()
    assert term[:3].lower() in line.lower()
    return int(number), (class_name, term)


def test_each_key_in_a_terminal(terminal, demo_path, decisions_of):
    child = terminal("--limit", "4")
    _, first = asked(child)
    child.send("a")
    second = asked(child)
    child.send("\x1b[Ax")  # the up arrow ends in "A"
    child.send("r")
    assert asked(child)[0] == 3
    child.send("u")
    assert asked(child) == second
    child.send("sR")  # typed ahead
    _, third = asked(child)
    asked(child)
    child.send("au")
    child.expect("That was the last")
    assert asked(child)[0] == 4
    child.send("q")
    child.expect("1 accepted, 1 rejected, 1 skipped")
    child.expect("lexdb bootstrap .* --run basilisk-c")
    assert child.getecho()
    child.expect(pexpect.EOF)
    assert child.wait() == 0
    with lexdb.connect(demo_path) as database:
        assert decisions_of(database) == {first: "accepted", third: "rejected"}


def test_answers_outlast_a_kill(terminal, demo_path, decisions_of):
    child = terminal("--class", "disease")
    _, first = asked(child)
    child.send("r")
    asked(child)
    child.kill(signal.SIGKILL)
    child.wait()
    with lexdb.connect(demo_path) as database:
        assert first[0] == "DISEASE" and decisions_of(database) == {first: "rejected"}


def test_without_a_terminal_it_names_the_other_ways(cli, demo_path):
    assert "-o FILE" in cli("review", demo_path, input="aaa", ok=False).stderr


def test_the_frequent_stranger_comes_first(corpus_of):
    metals = (
        "We used zinc, tin, copper and nickel. We used zinc, tin and copper. We used tin, nickel and zinc. "
    )
    strangers = "We used tin and water. We used tin and glue. " + "".join(
        f"We used {stranger} and {other}. "
        for stranger in ("water", "glue")
        for other in ("milk", "juice", "tea")
    )
    database = corpus_of(metals * 5, strangers, "It holds water. " * 9)
    run = database.bootstrap({"METAL": ["zinc", "tin"]}, method="basilisk-c", iterations=1)
    learned = [row["term"] for row in run.review_queue().to_pylist() if row["status"] == "learned"]
    assert learned[:2] == ["water", "glue"]
    database.reject(["water"])
    assert "water" not in run.review_queue()["term"].to_pylist()


def test_an_adjective_is_offered_beside_its_commoner_noun(corpus_of):
    text = (
        "They had hypotension, anemia and sepsis. They had gout and hypotension. They had anemia and gout. "
    )
    database = corpus_of(text * 3, "They were hypotensive. They were hypothetical.")
    run = database.bootstrap({"DISEASE": ["hypotension", "anemia"]}, method="basilisk-c", iterations=1)
    assert [row["term"] for row in run.review_queue().to_pylist() if row["status"] == "candidate"] == [
        "hypotensive"
    ]


def test_answers_steer_the_questions_and_undo_takes_that_back(demo):
    def statuses(decision):
        sitting = demo.run().review("SUBSTANCE", limit=15)
        first, seen = sitting.current, []
        while question := sitting.current:
            seen.append(question.status)
            sitting.answer(decision)
        for _ in seen:
            sitting.undo()
        assert sitting.current == first
        return seen

    assert statuses("rejected").count("learned") > statuses("accepted").count("learned")


def test_a_boundary_falls_between_what_is_accepted_and_rejected():
    assert Boundary([], []).even_fit == pytest.approx(0.5)
    assert 0.9 < Boundary([1.2] * 50, [0.8] * 50).even_fit < 1.1
    assert 0.2 < Boundary([0.3] * 50, [0.15] * 50).even_fit < 0.3


def test_growth_is_advised_only_when_answers_of_both_kinds_call_for_it(demo):
    run = demo.bootstrap({"SUBSTANCE": ["copper", "ethanol", "ibuprofen", "citric acid"]}, size=20)
    queue = run.review_queue(limit=None).sort_by([("doubt", "descending")]).to_pylist()
    outside = [row["term"] for row in queue if row["status"] == "candidate"]
    demo.accept(outside[10:40:3])
    assert run.advised_sizes() == AdvisedSizes({}, None)
    demo.reject(outside[-10:])
    assert run.advised_sizes() == AdvisedSizes({"SUBSTANCE": 40}, None)


def test_basilisk_gets_no_advice(demo, terms_of):
    run = demo.bootstrap(size=200)
    learned = terms_of(run, "SUBSTANCE", "learned")
    demo.accept(learned[:10])
    demo.reject(learned[20::5])
    assert run.advised_sizes() == AdvisedSizes({}, None)


def test_a_class_that_ran_on_is_cut_back_by_the_printed_commands(demo, capsys):
    run = demo.bootstrap(DEMO / "seeds", size={"DISEASE": 50, "SUBSTANCE": 600})
    learned = [row["term"] for row in run.lexicon("SUBSTANCE").to_pylist() if row["iteration"]]
    demo.accept(learned[:10])
    demo.reject(learned[100::10])
    sizes = run.advised_sizes().sizes
    assert sizes["DISEASE"] == 50 and 275 <= sizes["SUBSTANCE"] < 450
    advise(demo.path, run)
    demo.close()
    for command in capsys.readouterr().err.partition("To go on:\n")[2].splitlines():
        assert CliRunner().invoke(app, shlex.split(command)[1:]).exit_code == 0
    with lexdb.connect(demo.path) as database:
        assert database.run().sizes() == sizes


def test_an_earlier_sheet_is_kept_whatever_its_columns(cli, demo_path, tmp_path):
    (tmp_path / "sheet.csv").write_text(sheet := "term,verdict\nzinc,good\n")
    assert "may hold your decisions" in cli("review", demo_path, "-o", "sheet.csv", ok=False).stderr
    assert (tmp_path / "sheet.csv").read_text() == sheet
