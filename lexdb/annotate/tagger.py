"""The part-of-speech model: its file, and tagging with it.

A word's feature embeddings are summed and pass a residual layer. One table per window position then holds
what that word adds to a token's hidden layer, so a token costs five look-ups and one small product.

Weights and activations are integers, small enough that every sum is exact in float32. The order in which
BLAS adds, which varies with threads and batch shape, therefore cannot change a tag.
"""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexdb.annotate.arrays import renumber
from lexdb.annotate.features import Keys, feature_keys, feature_rows
from lexdb.annotate.lemmas import LemmaRules
from lexdb.annotate.tokens import Flags, Ints
from lexdb.errors import InputError

Floats = NDArray[np.float32]

FORMAT = 1
REACH = 2  # words seen on each side
WINDOW = 2 * REACH + 1
PADDING = ""  # the word that stands between sentences
UNIT = 32  # the integer that stands for an activation of 1
GREATEST_ACTIVATION = 1023  # times a weight of 127 and a width of 128, under 2 ** 24
LAYERS = ("expand", "contract", "window", "output")

_AFTER_INFINITIVE_MARK = ("VB", "VBP")
_MOST_WORDS = 100_000  # whose tables are held at once
_BLOCK = 1024  # rows worked on together, to stay in the processor's cache


@dataclass(frozen=True)
class Layer:
    weights: Floats  # whole numbers from -127 to 127
    scale: Floats  # per output
    bias: Floats

    @classmethod
    def quantized(cls, weights: Floats, bias: Floats) -> Self:
        scale = np.maximum(np.abs(weights).max(axis=0), np.float32(1e-6)) / 127
        return cls(np.rint(weights / scale), scale, bias * UNIT)

    def __call__(self, inputs: Floats) -> Floats:
        outputs = inputs @ self.weights
        outputs *= self.scale
        outputs += self.bias
        return outputs


def _activation(values: Floats, least: int = -GREATEST_ACTIVATION) -> Floats:
    return np.rint(values.clip(least, GREATEST_ACTIVATION, out=values), out=values)


def padded(word: Ints, opens_sentence: Flags, padding: int) -> tuple[Ints, Ints]:
    """The words with REACH paddings around each sentence, and each token's place among them."""
    place = np.arange(len(word)) + REACH * np.cumsum(opens_sentence)
    sequence = np.full(place[-1] + 1 + REACH, padding, np.int32)
    sequence[place] = word
    return sequence, place


@dataclass(frozen=True, eq=False)
class Tagger:
    tags: list[str]
    known_features: Keys
    embeddings: NDArray[np.int8]
    layers: dict[str, Layer]
    sure_tags: dict[str, int]  # common words that the treebanks give one tag, and that need no context
    lemma_rules: LemmaRules

    def tag(self, words: pa.StringArray, word: Ints, opens_sentence: Flags) -> Ints:
        """Per token: an index into `tags`."""
        if len(word) == 0:
            return np.zeros(0, np.int8)
        sure = pc.index_in(words, value_set=pa.array(list(self.sure_tags), pa.string()))
        sure_tag = np.array([*self.sure_tags.values(), -1], np.int8)[sure.fill_null(-1).to_numpy()]
        tag: Ints = sure_tag.take(word)
        sequence, place = padded(word, opens_sentence, len(words))
        words = pa.concat_arrays([words, pa.array([PADDING])])
        unsure = np.flatnonzero(tag < 0)
        step = max(len(unsure), 1) if len(words) <= _MOST_WORDS else _MOST_WORDS // 2
        for begin in range(0, len(unsure), step):
            tokens = unsure[begin : begin + step]
            first = place[tokens] - REACH
            used, stretch = renumber(sequence[first[0] : first[-1] + WINDOW], len(words))
            tag[tokens] = self._best_tags(self._tables(words.take(used)), stretch, first - first[0])
        return self._with_prepositions(tag, opens_sentence)

    def _with_prepositions(self, tag: Ints, opens_sentence: Flags) -> Ints:
        """The network learns TO for every "to". It is IN unless a verb follows, adverbs aside."""
        if not {"TO", "IN"} <= set(self.tags):
            return tag
        to = np.flatnonzero(tag == self.tags.index("TO"))
        names = np.array([*self.tags, ""])
        in_sentence = np.append(np.where(opens_sentence, -1, tag), [-1, -1])
        following, second = names[in_sentence[to + 1]], names[in_sentence[to + 2]]
        is_infinitive = np.isin(np.where(following == "RB", second, following), _AFTER_INFINITIVE_MARK)
        tag[to[~is_infinitive]] = self.tags.index("IN")
        return tag

    def _tables(self, words: pa.StringArray) -> NDArray[np.int16]:
        """Shape (WINDOW, words, hidden): what each word adds from each position."""
        expand, contract, window, output = (self.layers[name] for name in LAYERS)
        rows = feature_rows(feature_keys(words), self.known_features)
        tables = np.empty((WINDOW, len(words), len(output.weights)), np.int16)
        for begin in range(0, len(words), _BLOCK):
            summed = self.embeddings.take(rows[begin : begin + _BLOCK].T, axis=0).sum(axis=0, dtype=np.int16)
            vectors = _activation(summed.astype(np.float32))
            vectors = _activation(vectors + contract(_activation(expand(vectors), 0)))
            added = _activation(window(vectors)).reshape(len(vectors), WINDOW, -1)
            tables[:, begin : begin + _BLOCK] = added.swapaxes(0, 1)
        return tables

    def _best_tags(self, tables: NDArray[np.int16], sequence: Ints, first: Ints) -> Ints:
        """The tag of the middle word of each window that starts at `first`."""
        best = np.empty(len(first), np.int8)
        for begin in range(0, len(first), _BLOCK):
            block = first[begin : begin + _BLOCK]
            hidden = tables[0].take(sequence.take(block), axis=0)
            for position in range(1, WINDOW):
                hidden += tables[position].take(sequence.take(block + position), axis=0)
            active = hidden.clip(np.int16(0), np.int16(GREATEST_ACTIVATION)).astype(np.float32)
            best[begin : begin + _BLOCK] = self.layers["output"](active).argmax(axis=1)
        return best

    def save(self, path: Path) -> None:
        header = {
            "format": FORMAT,
            "tags": self.tags,
            "sure_tags": self.sure_tags,
            "lemmas": self.lemma_rules,
        }
        arrays: dict[str, Any] = {
            "header": np.frombuffer(json.dumps(header).encode(), np.uint8),
            "known_features": self.known_features,
            "embeddings": self.embeddings,
        }
        for name, layer in self.layers.items():
            arrays[name] = layer.weights.astype(np.int8)
            arrays[f"{name}_scale_and_bias"] = np.stack([layer.scale, layer.bias])
        np.savez_compressed(path, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        advice = "Make one with `lexdb train-tagger TREEBANK... -o MODEL`."
        try:
            with path.open("rb") as stream, np.lib.npyio.NpzFile(stream) as file:
                header = json.loads(file["header"].tobytes())
                if header["format"] != FORMAT:
                    raise InputError(f"{path} is a tagger model of another version of lexdb. {advice}")
                layers = {
                    name: Layer(file[name].astype(np.float32), *file[f"{name}_scale_and_bias"])
                    for name in LAYERS
                }
                known, embeddings = file["known_features"], file["embeddings"]
                return cls(header["tags"], known, embeddings, layers, header["sure_tags"], header["lemmas"])
        except OSError as error:
            raise InputError(f"Cannot read the tagger model {path}: {error.strerror}. {advice}") from error
        except (BadZipFile, KeyError, ValueError, zlib.error) as error:
            raise InputError(f"{path} is not a tagger model, or is damaged. {advice}") from error
