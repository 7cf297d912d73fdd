import random

import pytest

SYLLABLES = ["ba", "ko", "mi", "du", "fe", "zo", "ni", "ra"]


@pytest.fixture
def random_corpus(corpus_of):
    """Makes a database of lists of invented nouns, and returns it with its terms, commonest first."""

    def make(seed, *, lists=260, **options):
        chance = random.Random(seed)
        nouns = sorted({"".join(chance.choices(SYLLABLES, k=3)) + "tion" for _ in range(400)})
        weights = [1 / (rank + 8) for rank in range(len(nouns))]
        sentences = []
        for _ in range(lists):
            *most, last = chance.choices(nouns, weights, k=chance.choice([2, 2, 3, 4, 6, 9]))
            verb = chance.choice(["It contains", "They have studied", "We mixed it with", "It is made of"])
            sentences.append(f"{verb} {', '.join(most)} {chance.choice(['and', 'or'])} {last}.")
        database = corpus_of(
            *(" ".join(sentences[start : start + 10]) for start in range(0, lists, 10)), **options
        )
        return database, [
            term for (term,) in database.rows("select term from terms order by frequency desc, term")
        ]

    return make


@pytest.fixture
def learned():
    """A run's learned (term, iteration) pairs by class."""

    def of(run):
        rows = [row for row in run.lexicon().to_pylist() if row["origin"] == "learned"]
        return {
            name: [(row["term"], row["iteration"]) for row in rows if row["class"] == name]
            for name in run.classes
        }

    return of
