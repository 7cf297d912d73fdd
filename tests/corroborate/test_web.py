import threading
from math import log

import pytest

import lexdb
from lexdb.corroborate.infinigram import WebError, clause
from lexdb.corroborate.reranking import rerank
from lexdb.corroborate.web import Web

FAULTS = [(503, "busy"), (429, "slow down"), (200, '{"error": "internal", "count": 0}'), (None, "hangs up")]


@pytest.fixture
def web(service):
    service.texts = ["zinc copper iron", "zinc copper", "copper", "tin iron", "tin"]
    return lambda **options: Web(endpoint=service.url, backoff=0, **options)


def learned(run):
    return [(row["term"], row["score"]) for row in run.lexicon().to_pylist()[2:]]


def test_counts_are_estimated_fetched_once_and_scored(metals, service, web):
    reports = []
    source = web(progress=lambda report: reports.append((*report, len(service.queries))))
    run = rerank(metals, web=source, smooth=False)
    assert learned(run) == [
        ("zinc", pytest.approx(log(2 / 6))),
        ("tin", pytest.approx(log(1 / 4))),
        ("bread", -99999),
    ]
    # Five terms and six pairs, less the two of bread, which has no hits.
    assert (reports[0], reports[-1]) == ((0, 11, 0), (9, 9, 9))
    rerank(metals, by="avg-seed", web=web(max_requests=0))
    assert len(service.queries) == 9


def test_a_job_over_the_cap_sends_nothing(metals, service, web):
    with pytest.raises(lexdb.UsageError, match="up to 11 requests"):
        rerank(metals, web=web(max_requests=10))
    assert service.queries == []


def test_many_seeds_are_sampled_and_all_kept(metals, service, web):
    run = rerank(metals, web=web(most_seeds=1))
    assert len({"copper", "iron"} & set(service.queries)) == 1
    assert len(run.lexicon()) == 5


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_retried(metals, service, web, fault):
    service.fault = lambda query: fault if service.queries.count(query) < 3 else None
    assert [term for term, _ in learned(rerank(metals, web=web(retries=2)))] == ["zinc", "tin", "bread"]


@pytest.mark.parametrize(
    "fault", [*FAULTS, (403, "no"), (200, "<html>"), (200, "[]"), (200, '{"count": -1}')]
)
def test_a_failure_is_never_stored_and_the_job_resumes(metals, service, web, fault):
    service.fault = lambda query: fault if query == "zinc AND iron" else None
    with pytest.raises(WebError, match="'zinc AND iron'"):
        rerank(metals, web=web(retries=1))
    assert service.queries.count("zinc AND iron") <= 2
    assert metals.store.rows("from hit_counts where term = 'zinc' and near_term = 'iron'") == []
    assert len(metals.store.runs()) == 1
    service.fault, service.queries = lambda query: None, []
    rerank(metals, web=web())
    assert service.queries == ["zinc AND iron"]


def test_a_silent_server_times_out(metals, service, web):
    released = threading.Event()
    service.fault = lambda query: released.wait() and (None, "")
    try:
        with pytest.raises(WebError, match="timed out"):
            rerank(metals, web=web(timeout=0.05, retries=0))
    finally:
        released.set()


def test_an_interruption_keeps_what_was_fetched(metals, web):
    def interrupt(report):
        if report.done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rerank(metals, web=web(progress=interrupt))
    assert metals.store.value("select count(*) from hit_counts") == 3


def test_another_index_has_its_own_counts(metals, web):
    rerank(metals, web=web())
    with pytest.raises(WebError, match="Invalid index"):
        rerank(metals, web=web(index="other", retries=0))


def test_terms_from_capitals_are_sought_in_each_casing(corpus_of, service, web):
    database = corpus_of("THEY ATTACKED CITIES, VILLAGES AND LARGE CITIES.")
    run = database.bootstrap({"PLACE": ["city"]}, method="basilisk-c")
    service.texts += ["Villages Cities", "large cities"]
    found = rerank(run, web=web(), threshold=-50)
    assert found.lexicon()["term"].to_pylist() == ["cities", "villages"]
    assert "large cities OR large city OR Large Cities OR LARGE CITIES" in service.queries


def test_a_term_never_acts_as_an_operator():
    assert clause(["salt AND pepper", "OR nurse", "ORE"]) == "salt and pepper OR ORE"
    assert clause(["AND"]) == ""


def test_the_command_tells_its_estimate(metals, service, web, cli):
    metals.store.close()
    command = ("rerank", metals.store.path, "--web", "--endpoint", service.url)
    assert "not both" in cli(*command, "--reference", "other.duckdb", ok=False).stderr
    told = cli(*command).stderr
    assert f"Sending up to 11 requests to {service.url}" in told
    assert "zinc, tin" in told
