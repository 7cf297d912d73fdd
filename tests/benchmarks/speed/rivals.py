"""The peers' programs, each run as a process: python -m tests.benchmarks.speed.rivals NAME ARGUMENT...

Each has two workers, and imports nothing of lexdb.
"""

import json
import multiprocessing
import sys
import time
from pathlib import Path

WORKERS = 2
_BATCH = 32  # paragraphs
_shared = {}  # with forked workers


def _pool():
    return multiprocessing.get_context("fork").Pool(WORKERS)


def _texts(path):
    with Path(path).open(encoding="utf-8") as lines:
        yield from (json.loads(line)["text"] for line in lines)


def spacy_tagger(corpus, model):
    """Prints the seconds spent tagging. Loading is left out, as it would weigh on a sample."""
    import spacy

    _shared.update(pipeline=spacy.load(model, enable=["tok2vec", "tagger"]))
    texts = list(_texts(corpus))
    started = time.perf_counter()
    with _pool() as pool:  # spaCy's own n_process loses a third of its speed in sending documents back
        pool.map(
            _tags, [texts[first : first + _BATCH] for first in range(0, len(texts), _BATCH)], chunksize=1
        )
    print(time.perf_counter() - started)


def _tags(texts):
    return [document.to_array("TAG") for document in _shared["pipeline"].pipe(texts)]


def word2vec(corpus, seeds, size):
    from gensim.utils import simple_preprocess

    from tests.benchmarks.word2vec import nearest, train

    paragraphs = (paragraph for text in _texts(corpus) for paragraph in text.splitlines() if paragraph)
    vectors = train([list(map(sys.intern, simple_preprocess(text))) for text in paragraphs], workers=WORKERS)
    print(*nearest(vectors, Path(seeds).read_text("utf-8").splitlines(), int(size)), sep="\n")


def phrase_matcher(corpus, terms, output):
    import spacy
    from spacy.matcher import PhraseMatcher

    tokenizer = spacy.blank("en").tokenizer
    matcher = PhraseMatcher(tokenizer.vocab, attr="LOWER")
    matcher.add("TERM", list(tokenizer.pipe(Path(terms).read_text("utf-8").splitlines())))
    _shared.update(tokenizer=tokenizer, matcher=matcher)
    with _pool() as pool, Path(output).open("w") as file:
        file.writelines(pool.imap(_matched_line, _texts(corpus), chunksize=4))


def _matched_line(text):
    """The leftmost longest matches. Making a Span of each, for `filter_spans`, would take far longer."""
    document = _shared["tokenizer"](text)
    places = document.to_array(["IDX", "LENGTH"]).tolist()
    spans, done = [], 0
    for _, first, end in sorted(_shared["matcher"](document), key=lambda match: (match[1], -match[2])):
        if first >= done:
            spans.append({"start": places[first][0], "end": sum(places[end - 1]), "label": "TERM"})
            done = end
    return json.dumps({"text": text, "spans": spans}) + "\n"


if __name__ == "__main__":
    programs = {program.__name__: program for program in (spacy_tagger, word2vec, phrase_matcher)}
    programs[sys.argv[1]](*sys.argv[2:])
