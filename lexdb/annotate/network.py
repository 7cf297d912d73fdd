"""The tagger's network in floating point, with its gradients. `tagger` describes the layers."""

import numpy as np
from numpy.typing import NDArray

from lexdb.annotate.features import FEATURES
from lexdb.annotate.tagger import LAYERS, REACH, UNIT, WINDOW, Floats, Layer
from lexdb.annotate.tokens import Ints

WIDTH = 64
EXPANDED = 128
HIDDEN = 64
DROPOUT = 0.15
EMBEDDING_RATE = 30  # times the dense layers' rate, as Adagrad's steps shrink
GREATEST_EMBEDDING = 127 / UNIT


class Network:
    def __init__(self, embedding_rows: int, tag_count: int, generator: np.random.Generator) -> None:
        self._generator = generator
        shapes = (WIDTH, EXPANDED), (EXPANDED, WIDTH), (WIDTH, WINDOW * HIDDEN), (HIDDEN, tag_count)
        # A layer's last row is its bias.
        self._layers = [self._normal((inputs + 1, outputs), 0.5 * inputs**-0.5) for inputs, outputs in shapes]
        self._means = [np.zeros_like(layer) for layer in self._layers]
        self._squares = [np.zeros_like(layer) for layer in self._layers]
        self._steps = 0
        self._embeddings = self._normal((embedding_rows, WIDTH), 0.03)
        self._embedding_squares = np.full(embedding_rows, 1e-8, np.float32)

    def _normal(self, shape: tuple[int, int], deviation: float) -> Floats:
        return self._generator.standard_normal(shape, np.float32) * np.float32(deviation)

    def _kept(self, shape: tuple[int, ...]) -> Floats:
        """A dropout mask."""
        return (self._generator.random(shape, np.float32) >= DROPOUT) * np.float32(1 / (1 - DROPOUT))

    def learn(self, rows: Ints, gold: Ints, rate: float) -> None:
        """One step on a stretch of words: their embedding rows (words, FEATURES) and tags, -1 for none.

        The first and last REACH words are context only.
        """
        expand, contract, window, output = self._layers
        gold = gold[REACH:-REACH]
        count = len(gold)
        summed_kept = self._kept((len(rows), WIDTH))
        summed = self._embeddings.take(rows.T, axis=0).sum(axis=0) * summed_kept
        expanded = np.maximum(_forward(summed, expand), 0)
        vectors = summed + _forward(expanded, contract)
        added = _forward(vectors, window).reshape(len(rows), WINDOW, HIDDEN)
        hidden = np.sum([added[position : position + count, position] for position in range(WINDOW)], axis=0)
        gate = (hidden > 0) * self._kept(hidden.shape)
        hidden *= gate

        # From here on, `to_x` is the gradient of the loss with respect to x.
        to_scores = _softmax_gradient(_forward(hidden, output), gold)
        to_hidden = to_scores @ output[:-1].T * gate
        to_added = np.zeros_like(added)
        for position in range(WINDOW):
            to_added[position : position + count, position] = to_hidden
        to_window = to_added.reshape(len(rows), -1)
        to_vectors = to_window @ window[:-1].T
        to_expanded = to_vectors @ contract[:-1].T * (expanded > 0)
        to_summed = (to_vectors + to_expanded @ expand[:-1].T) * summed_kept
        pairs = (summed, to_expanded), (expanded, to_vectors), (vectors, to_window), (hidden, to_scores)
        self._adam([np.vstack([inputs.T @ errors, errors.sum(axis=0)]) for inputs, errors in pairs], rate)
        self._adagrad(rows, to_summed, rate * EMBEDDING_RATE)

    def _adam(self, gradients: list[Floats], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for layer, mean, square, gradient in zip(
            self._layers, self._means, self._squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-8)

    def _adagrad(self, rows: Ints, gradient: Floats, rate: float) -> None:
        used, place = np.unique(rows.ravel(), return_inverse=True)
        cells = (place.reshape(-1, FEATURES, 1) * WIDTH + np.arange(WIDTH)).ravel()
        total = np.zeros((len(used), WIDTH), np.float32)
        np.add.at(total.reshape(-1), cells, np.repeat(gradient, FEATURES, axis=0).ravel())
        self._embedding_squares[used] += np.einsum("ij,ij->i", total, total) / WIDTH
        total *= (rate / np.sqrt(self._embedding_squares[used] + 1e-3))[:, None]
        self._embeddings[used] -= total

    def quantized(self) -> tuple[NDArray[np.int8], dict[str, Layer]]:
        embeddings = np.rint(self._embeddings.clip(-GREATEST_EMBEDDING, GREATEST_EMBEDDING) * UNIT)
        layers = [Layer.quantized(layer[:-1], layer[-1]) for layer in self._layers]
        return embeddings.astype(np.int8), dict(zip(LAYERS, layers, strict=True))


def _forward(inputs: Floats, layer: Floats) -> Floats:
    outputs = inputs @ layer[:-1]
    outputs += layer[-1]
    return outputs


def _softmax_gradient(scores: Floats, gold: Ints) -> Floats:
    # The floor keeps tiny probabilities out of the slow subnormal range.
    gradient: Floats = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -25))
    gradient /= gradient.sum(axis=1, keepdims=True)
    gradient[np.arange(len(gold)), gold] -= 1
    gradient[gold < 0] = 0
    return gradient
