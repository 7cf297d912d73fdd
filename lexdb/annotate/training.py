"""Train the built-in tagger from CoNLL-U treebanks."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa

from lexdb.annotate.examples import ADDED_TAGS, UNKNOWN_TAG, Sentence, Variations, gold_sentence, retokenized
from lexdb.annotate.features import FEATURES, Keys, feature_keys, feature_rows
from lexdb.annotate.lemmas import learn_lemma_rules
from lexdb.annotate.network import Network
from lexdb.annotate.tagger import PADDING, REACH, Floats, Tagger, padded
from lexdb.annotate.tokens import Flags, Ints
from lexdb.errors import InputError, UsageError
from lexdb.read.corpus import CorpusReader
from lexdb.read.document import Document
from lexdb.read.options import ReadOptions

EPOCHS = 16
LEARNING_RATE = 0.003
BATCH_WORDS = 768
LEAST_STEPS = 50  # per epoch, so that a small treebank is learned too
GOLD_SHARE = 0.35  # of sentences keep the treebank's own tokens
MOST_FEATURES = 80_000
SURE_COUNT, SURE_SHARE = 200, 0.998


def train_tagger(
    treebanks: Sequence[str | Path],
    output: str | Path,
    *,
    seed: int = 0,
    epochs: int = EPOCHS,
    progress: Callable[[float], None] | None = None,
) -> int:
    """Write a model for `BuiltinAnnotator`, and return the number of words that it learned from.

    `progress` is called with the share of the work that is done.
    """
    if epochs < 1 or seed < 0:
        raise UsageError("Training needs one epoch or more, and a seed of zero or more.")
    output = Path(output)
    _check_replaceable(output)
    documents = read_treebank(*treebanks)
    try:
        # Made first, so that a bad path fails early, and moved last, so that no model is half written.
        with TemporaryDirectory(dir=output.parent, prefix=".lexdb-") as folder:
            draft = Path(folder, "model.npz")
            _train(documents, seed, epochs, progress).save(draft)
            draft.replace(output)
    except OSError as error:
        raise UsageError(
            f"Cannot write {output}: {error.strerror}. Name another place for the model."
        ) from error
    return sum(len(tokens) for document in documents for tokens in document.sentences or ())


def _check_replaceable(output: Path) -> None:
    if output.exists():
        try:
            Tagger.load(output)
        except InputError:
            raise UsageError(f"{output} exists and is not a tagger model. Name another file.") from None


def _train(
    documents: list[Document], seed: int, epochs: int, progress: Callable[[float], None] | None
) -> Tagger:
    gold = [gold_sentence(d.text, tokens) for d in documents for tokens in d.sentences or ()]
    ours = [sentence for d in documents for sentence in retokenized(d.text, d.sentences or [])]
    tags = sorted({tag for sentence in gold + ours for _, tag in sentence}.union(ADDED_TAGS) - {UNKNOWN_TAG})
    chance, generator = random.Random(seed), np.random.default_rng(seed)
    vary = Variations(gold, chance)

    def draw() -> list[Sentence]:
        pairs = zip(gold, ours, strict=True)
        sentences = [vary(own if chance.random() < GOLD_SHARE else split or own) for own, split in pairs]
        chance.shuffle(sentences)
        return sentences

    sample = draw() + draw()
    known, drop_chance = _known_features(sample)
    network = Network(len(drop_chance), len(tags), generator)
    for epoch in range(epochs):
        for share, rows, tag in _batches(draw(), tags, known):
            done = (epoch + share) / epochs
            is_dropped = generator.random(rows.shape, np.float32) < drop_chance[rows]
            network.learn(np.where(is_dropped, np.arange(FEATURES), rows), tag, LEARNING_RATE * (1 - done))
            if progress:
                progress(done)
    lemma_rules = learn_lemma_rules(
        (document.text[token.start : token.end].lower(), token.tag, token.lemma.lower())
        for document in documents
        for tokens in document.sentences or ()
        for token in tokens
    )
    return Tagger(tags, known, *network.quantized(), _sure_tags(sample, tags), lemma_rules)


def read_treebank(*paths: str | Path) -> list[Document]:
    records = CorpusReader(paths, ReadOptions(input_format="conllu", offered=()))
    return [record for record in records if isinstance(record, Document)]


def encode(sentences: Sequence[Sentence]) -> tuple[pa.StringArray, Ints, Flags]:
    """Distinct words, and per token its word and whether it opens a sentence."""
    encoded = pa.array([word for sentence in sentences for word, _ in sentence]).dictionary_encode()
    opens_sentence = np.zeros(len(encoded), np.bool_)
    opens_sentence[np.cumsum([0, *map(len, sentences[:-1])])] = True
    return encoded.dictionary, encoded.indices.to_numpy(), opens_sentence


def _known_features(sample: Sequence[Sentence]) -> tuple[Keys, Floats]:
    """The features worth an embedding, and per embedding row the chance that training hides it.

    Hiding rare features most often teaches the network to tag the words that it has never seen.
    """
    words, word, _ = encode(sample)
    keys, place = np.unique(feature_keys(words).ravel(), return_inverse=True)
    counts = np.bincount(place, np.repeat(np.bincount(word), FEATURES)) / 2  # the sample is two epochs
    kept = np.sort(np.argsort(-counts, kind="stable")[: min(MOST_FEATURES, int((counts > 1).sum()))])
    drop_chance = np.concatenate([np.zeros(FEATURES), 0.05 + 1.5 / (2 + counts[kept])])
    return keys[kept], drop_chance.astype(np.float32)


def _batches(
    sentences: Sequence[Sentence], tags: list[str], known: Keys
) -> Iterator[tuple[float, Ints, Ints]]:
    """Overlapping stretches of an epoch: the share of it done, their embedding rows, and their tags."""
    words, word, opens_sentence = encode(sentences)
    rows = feature_rows(feature_keys(pa.concat_arrays([words, pa.array([PADDING])])), known)
    sequence, place = padded(word, opens_sentence, len(words))
    numbers = {tag: number for number, tag in enumerate(tags)}
    gold = np.full(len(sequence), -1)
    gold[place] = [numbers.get(tag, -1) for sentence in sentences for _, tag in sentence]
    size = min(BATCH_WORDS, len(sequence) // LEAST_STEPS + 1)
    for begin in range(0, len(sequence) - 2 * REACH, size):
        stretch = slice(begin, begin + size + 2 * REACH)
        yield begin / len(sequence), rows[sequence[stretch]], gold[stretch]


def _sure_tags(sample: Sequence[Sentence], tags: list[str]) -> dict[str, int]:
    """Common function words and marks with one tag. A noun or verb may be used otherwise in another field."""
    pairs = Counter(token for sentence in sample for token in sentence if token[1] != UNKNOWN_TAG)
    totals: Counter[str] = Counter()
    for (word, _), count in pairs.items():
        totals[word] += count
    return {
        word: tags.index(tag)
        for (word, tag), count in sorted(pairs.items())
        if count >= max(SURE_COUNT, SURE_SHARE * totals[word]) and not tag.startswith(("NN", "JJ", "VB"))
    }
