import json
import random
from collections import Counter
from itertools import product

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexdb
from lexdb.corroborate.hits import question
from lexdb.corroborate.reference import Reference

WORDS = ["red", "car", "bomb", "van"]
PHRASES = st.lists(st.sampled_from([*WORDS, "absent"]), min_size=1, max_size=3).map(" ".join)
LISTS = st.lists(st.tuples(st.sampled_from("AB"), PHRASES), min_size=1, max_size=6, unique=True)


def keyed(rows):
    return pa.Table.from_pylist([{"class": name, "key": key, "term": key} for name, key in rows])


def counts(store, terms, anchors, path=None):
    rows = Reference(path).count(store, question(store, keyed(terms), keyed(anchors))).to_pylist()
    found = {(row["key"], row["near_key"]): row["hits"] for row in rows}
    assert len(found) == len(rows)
    return found


def hits_of(store, key, path=None):
    return counts(store, [("A", key)], [("A", "absent")], path).get((key, ""), 0)


def brute_force(texts, terms, anchors):
    hits = Counter()
    for words in map(str.split, texts):
        spans = {
            key: [
                range(first, last)
                for first in range(len(words))
                if (last := first + len(key.split())) and words[first:last] == key.split()
            ]
            for _, key in terms + anchors
        }
        hits.update({(key, ""): len(found) for key, found in spans.items()})
        for term, anchor in {(x, y) for (a, x), (b, y) in product(terms, anchors) if a == b}:
            for one, other in product(spans[term], spans[anchor]):
                hits[term, anchor] += 1 <= min(abs(i - j) for i, j in product(one, other)) <= 10
    return dict(+hits)


@pytest.fixture(scope="module")
def random_corpus(tmp_path_factory):
    generator = random.Random(1)
    lengths = [1, 1, 2, 3, 5, 11, 12, 13, 64, 65, 140]
    texts = [" ".join(generator.choices([*WORDS, "of"], k=length)) for length in lengths]
    source = tmp_path_factory.mktemp("random") / "corpus.jsonl"
    source.write_text("".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts)))
    with lexdb.connect(source.with_suffix(".duckdb"), create=True) as database:
        database.ingest(source)
        yield database, texts


@settings(max_examples=30)
@given(terms=LISTS, anchors=LISTS)
def test_hits_equal_a_brute_force_count(random_corpus, terms, anchors):
    database, texts = random_corpus
    assert counts(database, terms, anchors) == brute_force(texts, terms, anchors)


def test_near_ends_at_ten_tokens_and_at_the_document(corpus_of):
    database = corpus_of(f"van {'of ' * 9}bomb", f"van {'of ' * 10}bomb", "car", "bomb car bomb")
    found = counts(database, [("A", "van"), ("A", "car bomb")], [("A", "bomb")])
    assert (found["van", "bomb"], found["car bomb", ""], found["car bomb", "bomb"]) == (1, 1, 1)


def test_only_the_last_word_matches_in_either_number(corpus_of):
    database = corpus_of("Arms caches, an arms cache and an arm cache. NSAIDs users came.")
    assert [hits_of(database, key) for key in ("arms cache", "arm cache", "arm", "nsaids user")] == [
        2,
        1,
        3,
        1,
    ]


def test_case_counts_only_where_both_corpora_have_it(corpus_of):
    capitals = corpus_of("THE FMLN GUERRILLAS ATTACKED THE CO PLANT AND THE AIDS CLINIC.")
    mixed = corpus_of("The FMLN guerrillas breathed CO. The co was shut.")
    other = corpus_of("The co was shut.")
    paths = capitals.path, mixed.path
    mixed.close()
    assert hits_of(capitals, "fmln guerrilla", paths[1]) == 1
    assert hits_of(capitals, "co", paths[1]) == 2
    assert hits_of(other, "co", paths[1]) == 1
    capitals.close()
    assert hits_of(other, "FMLN guerrilla", paths[0]) == 1
    assert hits_of(other, "AIDS", paths[0]) == 1


def test_a_rare_term_stands_on_its_longest_common_ending(corpus_of):
    database = corpus_of("An old rocket launcher. A grenade launcher. " + "A rocket launcher. " * 30)
    terms = keyed(("A", key) for key in ("old rocket launcher", "grenade launcher", "rocket launcher", "van"))
    stand_ins = Reference().stand_ins(database, terms)
    assert stand_ins["key"].to_pylist() == ["rocket launcher", "launcher", "rocket launcher", "van"]
