"""A word's features as 64-bit keys, computed from UTF-8 bytes for many words at once."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexdb.annotate.arrays import utf8_bytes
from lexdb.annotate.tokens import Ints

Keys = NDArray[np.uint64]

PREFIXES = (1, 2, 3, 4)
SUFFIXES = (1, 2, 3, 4, 5)
FEATURES = 4 + len(PREFIXES) + len(SUFFIXES)  # the word, its last hyphen part, two shapes, the affixes

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_POWERS = np.cumprod(np.full(64, _MULTIPLIER))
_DIGITS_FOLDED = np.frombuffer(bytes.maketrans(b"123456789", b"000000000"), np.uint8)
_CLASSES = (
    b"abcdefghijklmnopqrstuvwxyz",
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    b"0123456789",
    b"-",
    b".",
    b"()[]{}",
)
_CLASS_OF_BYTE = np.array(
    [
        next((1 << n for n, members in enumerate(_CLASSES) if byte in members), 64 << (byte > 127))
        for byte in range(256)
    ],
    np.uint64,
)


def feature_keys(words: pa.StringArray) -> Keys:
    """Shape (words, FEATURES). Only the shapes see case, so text in capitals shares the other features."""
    plain = words
    for typographic, ascii_form in ("’", "'"), ("‐", "-"), ("‑", "-"):
        plain = pc.replace_substring(plain, typographic, ascii_form)
    text, first, end = _marked_bytes(pc.utf8_lower(plain))
    text = _DIGITS_FOLDED[text].astype(np.uint64)
    position = np.arange(len(text))
    weighted = text * _POWERS[(np.repeat(end, end - first) - position - 1) % len(_POWERS)]
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(weighted)])
    last_hyphen = np.maximum.reduceat(np.where(text == ord("-"), position, 0), first)

    def ending(start: Ints) -> Keys:
        """A hash of each word's bytes after `start`."""
        hashes: Keys = running[end] - running[np.maximum(start, first) + 1]
        return hashes

    columns = [ending(first), ending(last_hyphen), *_shapes(plain)]
    columns += [ending(end - 1 - size) for size in SUFFIXES]
    prefix = np.zeros(len(words), np.uint64)
    for size in PREFIXES:
        prefix = prefix * np.uint64(256) + text[np.minimum(first + size, end - 1)]
        columns.append(prefix)
    keys: Keys = np.stack(columns, axis=1) * np.uint64(2 * FEATURES + 1)
    keys += np.arange(FEATURES, dtype=np.uint64)  # equal values of two features differ
    return keys


def _marked_bytes(words: pa.StringArray) -> tuple[NDArray[np.uint8], Ints, Ints]:
    """The words' bytes, each after a space so that none is empty; where each space is and each word ends."""
    data, offsets = utf8_bytes(pc.binary_join_element_wise("", words, " "))
    return data, offsets[:-1], offsets[1:]


def _shapes(words: pa.StringArray) -> tuple[Keys, Keys]:
    """The kinds of character a word starts with and holds; and those it starts and ends with, by length."""
    text, first, end = _marked_bytes(words)
    classes = _CLASS_OF_BYTE[text]
    second = np.minimum(first + 1, end - 1)
    opening, closing = classes[second] << np.uint64(8), classes[end - 1]
    classes[first] = classes[second] = 0
    length = np.digitize(end - first - 1, [1, 2, 3, 4, 6, 9, 13]).astype(np.uint64)
    return opening | np.bitwise_or.reduceat(classes, first), length << np.uint64(16) | opening | closing


def feature_rows(keys: Keys, known: Keys) -> Ints:
    """Each key's row of the embedding table. Its first FEATURES rows stand for unknown values."""
    found = pc.index_in(keys.ravel(), value_set=pa.array(known)).fill_null(-1).to_numpy().reshape(keys.shape)
    return np.where(found < 0, np.arange(FEATURES, dtype=np.int32), found + FEATURES)
