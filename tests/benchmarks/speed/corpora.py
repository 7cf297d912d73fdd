"""Samples of the suites, and what a database of one holds."""

import gzip
import json
import random

import lexdb
from lexdb.annotate.tokenizer import tokenize

SUITES = ("patents", "pubmed", "muc4", "wikipedia")


def read_texts(files):
    for file in files:
        with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8") as lines:
            yield from (json.loads(line)["text"] for line in lines)


def suite_files(data, *suites):
    return [file for suite in suites for file in sorted((data / suite / "corpus").iterdir())]


def shuffled_texts(data, *suites):
    """Any leading part of them is a fair sample."""
    texts = list(read_texts(suite_files(data, *suites)))
    random.Random(0).shuffle(texts)
    return texts


def first_characters(texts, characters):
    """The leading texts, cut off after so many characters in all."""
    left = round(characters)
    for text in texts:
        if left <= 0:
            return
        yield text[:left]
        left -= len(text)


def first_share(texts, share):
    return list(first_characters(texts, share * sum(map(len, texts))))


def characters_a_token(texts):
    sample = random.Random(0).sample(texts, min(len(texts), 500))
    return sum(map(len, sample)) / len(tokenize(sample).word)


def write_jsonl(path, texts):
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(texts):
            file.write(json.dumps({"id": str(number), "text": text}, ensure_ascii=False) + "\n")
    return path


def facts_of(path):
    """What `info` gives, and the size of the text in UTF-8."""
    with lexdb.connect(path, read_only=True, memory_limit="2GB") as database:
        return database.info() | {"text_bytes": database.value("select sum(strlen(text)) from documents")}
