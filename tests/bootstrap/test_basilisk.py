import pytest

from lexdb import UsageError
from tests.bootstrap.reference import basilisk


def patterns_of(database, where="kind = 'coordination'"):
    query = f"select list(term) from pattern_terms join patterns using (pattern_id) where {where}"
    return [set(terms) for (terms,) in database.rows(f"{query} group by pattern_id order by pattern_id")]


def seeds_from(terms, classes):
    return {name: terms[10 + 3 * number : 13 + 3 * number] for number, name in enumerate("ABC"[:classes])}


@pytest.mark.parametrize(
    ("seed", "classes", "growth"), [(1, 1, 0), (2, 1, 0.3), (3, 2, 0), (4, 3, 0), (5, 3, 0.4)]
)
@pytest.mark.parametrize("spare_leaders", [0, 10_000])  # with few, they run out and are chosen again
def test_picks_what_plain_python_picks(
    random_corpus, learned, monkeypatch, seed, classes, growth, spare_leaders
):
    monkeypatch.setattr("lexdb.bootstrap.method.SPARE_LEADERS", spare_leaders)
    database, terms = random_corpus(seed)
    seeds = seeds_from(terms, classes)
    run = database.bootstrap(seeds, method="basilisk-c", iterations=14, growth=growth)
    expected = basilisk(
        patterns_of(database), seeds, {t: n for n, t in enumerate(terms)}, iterations=14, growth=growth
    )
    assert all(len(picks) > 40 for picks in expected.values())
    assert learned(run) == expected


def test_rejected_terms_and_length_limits_follow_plain_python_to_exhaustion(random_corpus, learned):
    database, terms = random_corpus(6, lists=120)
    seeds = seeds_from(terms, 2)
    rejected = {"A": terms[:6], "B": terms[4:9]}
    run = database.bootstrap(
        seeds, method="basilisk-c", settings={"min_length": 3, "max_length": 6}, negative=rejected
    )
    assert learned(run) == basilisk(
        patterns_of(database, "size between 3 and 6"),
        seeds,
        {term: n for n, term in enumerate(terms)},
        iterations=40,
        rejected={(name, term) for name in rejected for term in rejected[name]},
    )
    assert set(run.stop_reasons.values()) == {"ran out of candidates"}


def test_general_patterns_feed_the_same_engine(random_corpus, learned):
    database, terms = random_corpus(7, lists=150)
    seeds = seeds_from(terms, 2)
    run = database.bootstrap(seeds, method="basilisk-g", iterations=4)
    order = {term: n for n, term in enumerate(terms)}
    assert learned(run) == basilisk(patterns_of(database, "kind = 'general'"), seeds, order, iterations=4)


def test_general_patterns_are_the_papers(corpus_of):
    database = corpus_of(
        "The pipes are made of the zinc. Pipes are made of copper.", "Pipes are made of copper."
    )
    database.bootstrap({"M": ["zinc"]}, method="basilisk-g", settings={"min_frequency": 1}, iterations=1)
    query = "select pattern from patterns join pattern_terms using (pattern_id) where term = 'zinc'"
    # Two to six words with a noun or verb among them, in one sentence, and without the determiner.
    assert {pattern for (pattern,) in database.rows(query)} == {
        "made of <np>",
        "made of <np> .",
        "are made of <np>",
        "are made of <np> .",
    }
    strict = database.bootstrap(
        {"M": ["copper"]}, method="basilisk-g", settings={"min_frequency": 1, "min_pair_frequency": 2}
    )
    assert strict.sizes() == {"M": 0}


def test_syntactic_patterns_need_parses(demo):
    with pytest.raises(UsageError, match="--annotator stanza --parse"):
        demo.bootstrap({"M": ["copper"]}, method="basilisk-ls")
    assert demo.runs()["run"].to_pylist() == ["basilisk-c"]


@pytest.mark.parametrize(("head_nouns", "expected"), [(False, "pure tin"), (True, "tin")])
def test_syntactic_patterns_learn_phrases_or_heads(corpus_of, tmp_path, learned, head_nouns, expected):
    sentences = [
        ["We we PRP 2 nsubj", "melted melt VBD 0 root", "zinc zinc NN 2 obj"],
        ["They they PRP 2 nsubj", "melt melt VBP 0 root", "pure pure JJ 4 amod", "tin tin NN 2 obj"],
        ["They they PRP 2 nsubj", "read read VBP 0 root", "books book NNS 2 obj"],
    ]
    row = "{}\t{}\t{}\t_\t{}\t_\t{}\t{}\t_\t_\n"
    blocks = ("".join(row.format(n, *word.split()) for n, word in enumerate(words, 1)) for words in sentences)
    (tmp_path / "parsed.conllu").write_text("\n".join(blocks) + "\n")
    database = corpus_of("This text has no parse.")
    database.ingest(tmp_path / "parsed.conllu")
    run = database.bootstrap({"M": ["zinc"]}, method="basilisk-ls", settings={"head_nouns": head_nouns})
    assert learned(run) == {"M": [(expected, 1)]}
