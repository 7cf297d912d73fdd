import pytest

import lexdb


def cut_term(source, reranked, terms_of):
    return next(term for term in terms_of(source, "SUBSTANCE") if term not in terms_of(reranked))


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"threshold": -4}, "PMI is under the --threshold of -4."), ({"top": 5}, "not among the best 5")],
)
def test_a_cut_term_is_said_to_be_cut(demo, terms_of, options, reason):
    source = demo.run()
    reranked = source.rerank(**options)
    for run in (reranked, reranked.rerank(by="avg-seed")):
        verdict, other = run.explain(cut_term(source, reranked, terms_of)).verdicts
        assert verdict.status == "cut" and reason in verdict.reason
        assert "gone to SUBSTANCE" in other.reason
    assert "with a PMI of -" in reranked.explain(terms_of(reranked, None, "learned")[0]).verdicts[0].reason


def test_a_term_that_was_not_cut_has_its_own_reason(demo, terms_of):
    source = demo.run()
    reranked = source.rerank()
    assert reranked.explain("process").verdicts == source.explain("process").verdicts
    term = cut_term(demo.bootstrap(run=source.name, size=45), reranked, terms_of)
    assert "did not when it was re-ranked" in reranked.explain(term).verdicts[0].reason
    demo.delete_run(source.name)
    assert "is deleted" in reranked.explain(term).verdicts[0].reason


def test_a_reranked_run_shows_its_rule_and_its_sources_iterations(cli, demo_path):
    with lexdb.connect(demo_path) as database:
        database.run().rerank(top=5, into="best")
    shown = " ".join(cli("runs", demo_path, "--show", "best").stdout.split())
    assert "--by max-seed --top 5" in shown and "DISEASE 10 5 was re-ranked" in shown
    assert " 1 DISEASE 5 " in shown.partition("Iterations of basilisk-c")[2]
