"""Small array steps that annotation and extraction share."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexdb.annotate.tokens import Flags, Ints


def renumber(codes: Ints, limit: int) -> tuple[Ints, Ints]:
    """The distinct codes in order, and each code's place among them. Linear, where `np.unique` sorts."""
    is_used = np.zeros(limit, np.bool_)
    is_used[codes] = True
    used = np.flatnonzero(is_used)
    place = np.empty(limit, np.int32)
    place[used] = np.arange(len(used))
    return used, place.take(codes)


def ranges(starts: Ints, ends: Ints) -> Ints:
    """The numbers from each start up to its end, one range after another."""
    lengths = ends - starts
    numbers: Ints = np.repeat(ends - np.cumsum(lengths), lengths)
    numbers += np.arange(len(numbers))
    return numbers


def flags(booleans: pa.BooleanArray) -> Flags:
    converted: Flags = booleans.to_numpy(zero_copy_only=False)
    return converted


def matches(strings: pa.StringArray, pattern: str) -> Flags:
    """Per string: whether the pattern, in RE2's syntax, occurs in it."""
    return flags(pc.match_substring_regex(strings, pattern))


def is_among(strings: pa.StringArray, members: Iterable[str]) -> Flags:
    return flags(pc.is_in(strings, pa.array(members, strings.type)))


def utf8_bytes(strings: pa.StringArray | pa.LargeStringArray) -> tuple[NDArray[np.uint8], Ints]:
    """The strings' bytes, and the offsets (strings + 1) that bound each. Nothing is copied."""
    _, offset_buffer, data = strings.buffers()
    kind: type[np.integer] = np.int64 if strings.type == pa.large_string() else np.int32
    offsets = np.frombuffer(offset_buffer, kind)[strings.offset : strings.offset + len(strings) + 1]
    return np.frombuffer(data, np.uint8, offsets[-1]), offsets


def cut_strings(data: NDArray[np.uint8], offsets: Ints) -> pa.LargeStringArray:
    """The strings between these offsets, over the same bytes."""
    offset_buffer = pa.py_buffer(offsets.astype(np.int64, copy=False))
    return pa.LargeStringArray.from_buffers(len(offsets) - 1, offset_buffer, pa.py_buffer(data))
