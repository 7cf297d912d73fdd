"""Texts to words and sentences.

Array operations cut a batch into chunks at white space. The rules in `chunks` then run once per distinct
chunk, and those in `boundaries` on flags, so no Python runs per token.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate import boundaries
from lexdb.annotate.arrays import flags, renumber
from lexdb.annotate.boundaries import GAP, GLUED, LINE_END, PARAGRAPH_END, Stream
from lexdb.annotate.chunks import BLANKS, LONGEST_TOKEN
from lexdb.annotate.pieces import find_pieces
from lexdb.annotate.tokens import Flags, Ints, Segmentation
from lexdb.annotate.traits import word_traits

_LINE_BREAK = r"\r\n|[\n\r\x0b\x0c\x{85}\x{2028}\x{2029}]"


def tokenize(texts: Sequence[str]) -> Segmentation:
    """Split each text. A text's result never depends on the others."""
    text_starts = np.cumsum([0, *map(len, texts)])
    pieces, piece = find_pieces(pa.array(texts, pa.large_string()))
    piece_words = pc.utf8_rtrim(pieces, characters=BLANKS)
    piece_length = pc.utf8_length(pieces).to_numpy()
    word_length = pc.utf8_length(piece_words).to_numpy()
    encoded = piece_words.dictionary_encode()
    words, piece_word = encoded.dictionary, encoded.indices.to_numpy()
    piece_traits = word_traits(words)[piece_word] | _gaps(pieces, piece_length - word_length)

    length = piece_length.take(piece)
    start = np.cumsum(length, dtype=np.int64) - length
    traits = piece_traits.take(piece)
    if not word_length.all():
        is_word = word_length.take(piece) > 0
        _pass_gaps_back(traits, is_word)
        piece, start, traits = piece[is_word], start[is_word], traits[is_word]
    bounds = np.searchsorted(start, text_starts)
    if len(piece) == 0:
        return Segmentation(words[:0], piece, start, np.zeros(0, np.bool_), bounds)
    traits[bounds - 1] = traits[bounds - 1] & ~GLUED | LINE_END | PARAGRAPH_END
    stream = Stream(traits, start, word_length.take(piece))
    words, word, stream = _join(texts, text_starts, words, piece_word.take(piece), stream)

    bounds = np.searchsorted(stream.start, text_starts)
    start = stream.start - np.repeat(text_starts[:-1], np.diff(bounds))
    opens_sentence = boundaries.sentence_openers(stream)
    used, word = renumber(word, len(words))
    return Segmentation(words.take(used), word, start.astype(np.int32), opens_sentence, bounds)


def _gaps(pieces: pa.StringArray, blanks: Ints) -> Ints:
    """Per piece: the flags for what follows its word."""
    gaps = np.where(blanks == 0, GLUED, 0).astype(np.int32)
    unusual = np.flatnonzero(blanks > flags(pc.ends_with(pieces, " ")))
    breaks = pc.count_substring_regex(pieces.take(unusual), _LINE_BREAK).to_numpy()
    gaps[unusual] = LINE_END * (breaks > 0) | PARAGRAPH_END * (breaks > 1)
    return gaps


def _pass_gaps_back(traits: Ints, is_word: Flags) -> None:
    """Give the line breaks of all-blank pieces to the word before: a line of Unicode spaces is blank."""
    blank = np.flatnonzero(~is_word & ((traits & LINE_END) != 0))
    if len(blank) and is_word.any():
        words = np.flatnonzero(is_word)
        before = words[np.searchsorted(words, blank) - 1]
        is_second = ((traits[before] & LINE_END) != 0) | (before == np.roll(before, 1)) & (blank > blank[0])
        np.bitwise_or.at(traits, before, traits[blank] & GAP | PARAGRAPH_END * is_second.astype(np.int32))


def _join(
    texts: Sequence[str], text_starts: Ints, words: pa.StringArray, word: Ints, stream: Stream
) -> tuple[pa.StringArray, Ints, Stream]:
    """Make one token of each run that context shows to be one word."""
    stop = boundaries.abbreviation_stops(stream)
    name_first, name_last = boundaries.bracketed_names(stream)
    first, last = np.concatenate([stop - 1, name_first]), np.concatenate([stop, name_last])
    length = stream.start[last] + stream.length[last] - stream.start[first]
    fits = length <= LONGEST_TOKEN
    first, last, length = first[fits], last[fits], length[fits]
    if len(first) == 0:
        return words, word, stream
    text = np.searchsorted(text_starts, stream.start[first], side="right") - 1
    start = stream.start[first] - text_starts[text]
    slices = zip(text.tolist(), start.tolist(), (start + length).tolist(), strict=True)
    joined = pa.array([texts[index][begin:end] for index, begin, end in slices], pa.string())
    encoded = pa.concat_arrays([words, joined]).dictionary_encode()
    word[first] = encoded.indices.to_numpy()[len(words) :]
    stream.traits[first] = word_traits(joined) | stream.traits[last] & GAP
    stream.length[first] = length
    keep = np.ones(len(word), np.bool_)
    for step in range(1, int((last - first).max()) + 1):
        keep[np.minimum(first + step, last)] = False
    return (
        encoded.dictionary,
        word[keep],
        Stream(stream.traits[keep], stream.start[keep], stream.length[keep]),
    )
