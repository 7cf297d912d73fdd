"""Accuracy and speed of the built-in annotator: `python -m tests.benchmarks.tagger DATA`."""

import argparse
import gzip
import json
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexdb.annotate.builtin import BuiltinAnnotator, load_tagger
from lexdb.annotate.examples import gold_sentence
from lexdb.annotate.tokenizer import tokenize
from lexdb.annotate.training import encode, read_treebank

BATCH_CHARACTERS = 4_000_000


def accuracy_row(tagger, path):
    documents = read_treebank(path)
    sentences = [gold_sentence(d.text, tokens) for d in documents for tokens in d.sentences]
    gold = np.array([token.tag for d in documents for tokens in d.sentences for token in tokens])
    capitals = [[(word.upper(), tag) for word, tag in sentence] for sentence in sentences]
    found, in_capitals = (np.array(tagger.tags)[tagger.tag(*encode(s))] for s in (sentences, capitals))
    is_noun_right = np.char.startswith(found, "NN") == np.char.startswith(gold, "NN")
    shares = found == gold, in_capitals == gold, is_noun_right
    return (
        f"| {path.name.split('.')[0]} | " + " | ".join(f"{100 * share.mean():.2f}" for share in shares) + " |"
    )


def mention_row(annotator, path):
    """How many gold mentions start and end on token boundaries, and how many of those end in a noun."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        documents = [json.loads(line) for line in lines]
    tokens = annotator.annotate([document["text"] for document in documents])
    forms = tokens.forms.take(tokens.form)
    starts, words, tags = tokens.start.tolist(), forms["word"].to_pylist(), forms["tag"].to_pylist()
    mentions, last_tags = 0, []
    for document, bounds in zip(documents, pairwise(tokens.document_bounds), strict=True):
        own_starts = set(starts[slice(*bounds)])
        tag_ending_at = {starts[token] + len(words[token]): tags[token] for token in range(*bounds)}
        mentions += len(document["spans"])
        for span in document["spans"]:
            if span["start"] in own_starts and span["end"] in tag_ending_at:
                last_tags.append(tag_ending_at[span["end"]])
    nouns = np.char.startswith(last_tags, "NN").mean()
    return f"| {path.name.split('.')[0]} | {100 * len(last_tags) / mentions:.1f} | {100 * nouns:.1f} |"


def batches(folder):
    batch, size = [], 0
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                batch.append(json.loads(line)["text"])
                size += len(batch[-1])
                if size >= BATCH_CHARACTERS:
                    yield batch
                    batch, size = [], 0
    yield batch


def speed_row(annotator, folder):
    """Each batch is annotated once, as in ingestion, and then tokenized again with its chunks cached."""
    tokens = annotating = tokenizing = 0
    for batch in batches(folder / "corpus"):
        started = time.process_time()
        tokens += len(annotator.annotate(batch).form)
        annotated = time.process_time()
        tokenize(batch)
        annotating += annotated - started
        tokenizing += time.process_time() - annotated
    figures = tokens, tokens / annotating, tokens / tokenizing
    return f"| {folder.name} | " + " | ".join(f"{figure / 1e6:.1f}M" for figure in figures) + " |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds treebanks/ and a folder with corpus/ for each suite")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--suites", nargs="*", default=["patents", "pubmed"])
    options = parser.parse_args()
    tagger = load_tagger(options.model)
    print("| Treebank | Accuracy | Upper-cased | Noun or not |\n|---|---|---|---|")
    for name in "craft", "genia", "ewt", "gum", "pud":
        for path in options.data.glob(f"treebanks/{name}-{options.split}.conllu*"):
            print(accuracy_row(tagger, path))
    print("\n| Gold mentions | On token boundaries | Of those, ending in a noun |\n|---|---|---|")
    for path in sorted(options.data.glob("*/gold/*.jsonl.gz")):
        print(mention_row(BuiltinAnnotator(options.model), path))
    print("\n| Suite | Tokens | Annotated per CPU second | Tokenized, cached |\n|---|---|---|---|")
    for suite in options.suites:
        print(speed_row(BuiltinAnnotator(options.model), options.data / suite))


if __name__ == "__main__":
    main()
