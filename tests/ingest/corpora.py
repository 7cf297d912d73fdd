"""Inputs for the tests of ingestion, and what two databases are compared by."""

import json
import random
from pathlib import Path

import duckdb

DEMO = Path(__file__).parents[2] / "fixtures" / "demo"
TEXTS = [json.loads(line)["text"] for line in (DEMO / "corpus.jsonl").read_text("utf-8").splitlines()]
SENTENCES = [f"{sentence.strip()}." for text in TEXTS for sentence in text.split(". ")]
CORPUS_VIEWS = (
    *("documents", "tokens", "noun_phrases", "terms"),
    *("coordinations", "coordination_members", "patterns", "pattern_terms"),
)
PUBLIC_NAMES = (*CORPUS_VIEWS, "decisions", "mentions", "runs", "iterations", "lexicon")


def jsonl(*records):
    """From pairs of id and text."""
    return "".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in records)


def prose(documents):
    """JSON Lines of about 2,000 characters a document."""
    choose = random.Random(0).sample
    return jsonl(*((f"d{number}", " ".join(choose(SENTENCES, 15))) for number in range(documents)))


def pubmed(*records):
    """From pairs of PMID and title. No title means a deletion."""
    article = (
        "<PubmedArticle><MedlineCitation><PMID>{}</PMID>"
        "<Article><ArticleTitle>{}</ArticleTitle></Article></MedlineCitation></PubmedArticle>"
    )
    deletion = "<DeleteCitation><PMID>{}</PMID></DeleteCitation>"
    body = "\n".join((article if title else deletion).format(pmid, title) for pmid, title in records)
    return f"<PubmedArticleSet>\n{body}\n</PubmedArticleSet>\n"


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def contents(path, views=CORPUS_VIEWS):
    """Each view's size and a digest of its rows, read with plain DuckDB."""
    with duckdb.connect(path, read_only=True) as plain:
        return {
            view: plain.sql(f"select count(*), sum(hash(entry)) from {view} as entry").fetchall()
            for view in views
        }


def texts_by_name(database):
    rows = database.rows("select name, text from documents")
    assert len(rows) == len(dict(rows))
    return dict(rows)
