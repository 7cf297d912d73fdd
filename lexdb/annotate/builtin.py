"""The default annotator: lexdb's own tokenizer, tagger and lemmas."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.arrays import renumber
from lexdb.annotate.lemmas import INFLECTED_TAGS, lemmatize
from lexdb.annotate.tagger import Tagger
from lexdb.annotate.tokenizer import tokenize
from lexdb.annotate.tokens import Tokens

BUNDLED_MODEL = Path(__file__).parent / "model" / "english.npz"


@dataclass(frozen=True)
class BuiltinAnnotator:
    model: Path | None = None  # from `train_tagger`; the bundled one by default

    def annotate(self, texts: Sequence[str]) -> Tokens:
        tagger = load_tagger(self.model)
        found = tokenize(texts)
        tag = tagger.tag(found.words, found.word, found.opens_sentence)
        tag_count = len(tagger.tags)
        pairs, form = renumber(found.word * np.int64(tag_count) + tag, len(found.words) * tag_count)
        words, tags = found.words.take(pairs // tag_count), pa.array(tagger.tags).take(pairs % tag_count)
        forms = pa.table({"word": words, "tag": tags, "lemma": _lemmas(words, tags, tagger)})
        return Tokens(forms, form, found.start, found.opens_sentence, found.document_bounds)


def load_tagger(model: Path | None = None) -> Tagger:
    """Read a model once per process, and again if it has been retrained since."""
    path = model or BUNDLED_MODEL
    return _load(path, path.stat().st_mtime_ns if path.exists() else None)


@lru_cache(maxsize=2)
def _load(path: Path, _modified: int | None) -> Tagger:
    return Tagger.load(path)


@lru_cache(maxsize=2)
def _lemmatizer(tagger: Tagger) -> Callable[[str, str], str]:
    return lru_cache(maxsize=1 << 17)(partial(lemmatize, rules=tagger.lemma_rules))


def _lemmas(words: pa.StringArray, tags: pa.StringArray, tagger: Tagger) -> pa.StringArray:
    lower = pc.utf8_lower(words)
    is_inflected = pc.is_in(tags, pa.array(INFLECTED_TAGS))
    inflected = (column.filter(is_inflected).to_numpy(zero_copy_only=False) for column in (lower, tags))
    lemmas = pa.array(map(_lemmatizer(tagger), *inflected), pa.string())
    return pc.replace_with_mask(lower, is_inflected, lemmas)
