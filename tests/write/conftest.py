import pytest

# Seeds that the corpus lacks stay in the lexicon, so they can hold any text.
AWKWARD = [
    '=HYPERLINK("x")',
    "-induced",
    "'t Hooft salt",
    "1,2-diol",
    "α-tocophérol",
    "C18:1 acid",
    "back\\slash",
    "</script><img src=x onerror=alert(1)>",
]


@pytest.fixture
def awkward_terms():
    return AWKWARD


@pytest.fixture
def metals(corpus_of):
    """A run that learns zinc, silver nitrate and lead from its seeds, and then cobalt from zinc."""
    database = corpus_of(
        "The bath holds copper, nickel and zinc. Zinc and cobalt are added. The zinc is pure.",
        "😀 We mixed <b>water</b> with copper and silver nitrate. Silver nitrates are toxic.",
        "The alloy has nickel and lead. The lead is soft. This leads to cracks in the lead.",
    )
    database.bootstrap({"METAL": ["copper", "nickel", *AWKWARD]}, method="basilisk-c", run="metals")
    return database.run("metals")
