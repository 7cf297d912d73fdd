"""Texts to pieces, each a word and the blanks after it, by cutting their bytes.

Each distinct chunk is split once. Most are a word or a number between marks, and array steps split those
as the rules in `chunks` would.
"""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.arrays import cut_strings, is_among, matches, ranges, utf8_bytes
from lexdb.annotate.chunks import LONGEST_TOKEN, MODIFIER_WORDS, split_chunk
from lexdb.annotate.tokens import Flags, Ints
from lexdb.annotate.traits import ABBREVIATIONS

_ASCII_SPACES = "".join(map(chr, range(ord(" ") + 1)))
_OPENERS = '("“*'
_CLOSERS = '%")”*.,;:'
_PART = "[0-9A-Za-zµα-ω]+"
_WORD = rf"(?:{_PART}(?:-{_PART})*|\d+(?:[-.,:/]\d+)+)"
_SIMPLE = rf'^[{_OPENERS}]{{0,3}}{_WORD}[%")”*]{{0,3}}\.?[,;:]?["”*]{{0,2}}$'
_MAY_SPLIT = rf"-(?:[a-z]*(?:ed|ing|ble)|{MODIFIER_WORDS})$|cannot$"
_ABBREVIATED = {word.lower().removesuffix(".") for word in ABBREVIATIONS}
_CONTINUING_BYTE = 0b10  # the top bits of each byte of a character but its first
_LONGEST_CACHED_CHUNK = 80
_split_cached = lru_cache(maxsize=1 << 18)(split_chunk)


def find_pieces(texts: pa.LargeStringArray) -> tuple[pa.StringArray, Ints]:
    """Pieces, and the sequence of them that adds up to the texts."""
    encoded = _chunks(texts).dictionary_encode()
    data, offsets = utf8_bytes(encoded.dictionary)
    runs = pc.ascii_rtrim(encoded.dictionary, characters=_ASCII_SPACES)
    is_cut = np.zeros(len(data) + 1, np.bool_)
    is_cut[offsets] = True
    is_simple, simple_cuts = _cuts_of_simple(runs, offsets[:-1])
    is_cut[simple_cuts] = data[simple_cuts] >> 6 != _CONTINUING_BYTE
    is_cut[_cuts_by_rules(runs.filter(~is_simple), offsets[:-1][~is_simple])] = True
    cuts = np.flatnonzero(is_cut)
    first_piece = np.searchsorted(cuts, offsets).astype(np.int32)
    numbered = pa.ListArray.from_arrays(first_piece, np.arange(len(cuts) - 1))
    return cut_strings(data, cuts).cast(pa.string()), numbered.take(encoded.indices).values.to_numpy()


def _chunks(texts: pa.LargeStringArray) -> pa.LargeStringArray:
    """The texts cut before each word that follows ASCII white space."""
    data, offsets = utf8_bytes(texts)
    is_space = data <= ord(" ")
    is_cut = np.zeros(len(data) + 1, np.bool_)
    np.greater(is_space[:-1], is_space[1:], out=is_cut[1:-1])
    is_cut[offsets] = True
    return cut_strings(data, np.flatnonzero(is_cut))


def _cuts_of_simple(runs: pa.LargeStringArray, starts: Ints) -> tuple[Flags, Ints]:
    """Which runs are one word between marks, and where those have a mark's bytes or the word's first."""
    opened = pc.utf8_rtrim(runs, characters=_CLOSERS)
    word = pc.ascii_lower(pc.utf8_ltrim(opened, characters=_OPENERS))
    length, word_end, word_length = (pc.binary_length(part).to_numpy() for part in (runs, opened, word))
    is_simple = matches(runs, _SIMPLE) & (length <= LONGEST_TOKEN)
    is_simple &= ~matches(word, _MAY_SPLIT) & ~is_among(word, _ABBREVIATED)
    opening = ranges(starts[is_simple], (starts + word_end - word_length + 1)[is_simple])
    closing = ranges((starts + word_end)[is_simple], (starts + length)[is_simple])
    return is_simple, np.concatenate([opening, closing])


def _cuts_by_rules(runs: pa.LargeStringArray, starts: Ints) -> Ints:
    """The bytes at which the runs' pieces start."""
    splits = [
        _split_cached(run) if len(run) <= _LONGEST_CACHED_CHUNK else split_chunk(run)
        for run in runs.to_numpy(zero_copy_only=False)
    ]
    pieces = pa.array(splits, pa.list_(pa.large_string()))
    _, offsets = utf8_bytes(pieces.values)
    bounds = pieces.offsets.to_numpy()
    cuts: Ints = offsets[:-1] + np.repeat(starts - offsets[bounds[:-1]], np.diff(bounds))
    return cuts
