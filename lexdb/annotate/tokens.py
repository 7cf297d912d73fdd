"""A batch of documents as flat arrays, one element per token."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Segmentation:
    """What the tokenizer gives. A word is exactly the text's slice from its start."""

    words: pa.StringArray  # distinct words
    word: Ints  # per token: index into words
    start: Ints  # per token: code points from the start of its document
    opens_sentence: Flags  # per token; true for a document's first
    document_bounds: Ints  # documents + 1: document i has tokens bounds[i]:bounds[i + 1]


@dataclass(frozen=True)
class Tokens:
    """What an annotator gives. The other fields are as in Segmentation."""

    forms: pa.Table  # distinct (word, tag, lemma); Penn tags
    form: Ints  # per token: row of forms
    start: Ints
    opens_sentence: Flags
    document_bounds: Ints
    head: pa.Array | None = None  # int16, 1-based within the sentence, 0 for the root, null if unparsed
    deprel: pa.Array | None = None  # string, null if unparsed
