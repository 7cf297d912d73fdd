"""Stanza as an annotator: far slower than the built-in one, and the source of dependency parses."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from lexdb.annotate.chunks import LONGEST_TOKEN
from lexdb.annotate.given import tokens_from_sentences
from lexdb.annotate.tokens import Tokens
from lexdb.errors import UsageError
from lexdb.read.document import GivenToken
from lexdb.read.penn import PENN_TAGS, penn_tag

LONGEST_PARSED_SENTENCE = 100  # tokens, as in Ziering et al.
_GROUP_CHARACTERS = 200_000  # given to Stanza at once, whose objects cost kilobytes a word
_DOWNLOAD = (
    "Download Stanza's English models with `python -c \"import stanza; stanza.download('en')\"`, "
    "or name the folder that holds resources.json with --stanza-dir."
)

_Slices = list[tuple[int, int]]  # a sentence's words, in its text


@dataclass(frozen=True)
class StanzaAnnotator:
    directory: Path | None = None  # Stanza's own by default
    parse: bool = False

    def check(self) -> None:
        """Fail now if Stanza or its models are missing, without loading them."""
        if find_spec("stanza") is None:
            raise UsageError("Stanza is not installed. Install it with `pip install 'lexdb[stanza]'`.")
        if not (self._folder() / "resources.json").is_file():
            raise UsageError(f"There are no Stanza models in {self._folder()}. {_DOWNLOAD}")

    def _folder(self) -> Path:
        if self.directory is not None:
            return self.directory
        from stanza.resources.common import DEFAULT_MODEL_DIR

        return Path(DEFAULT_MODEL_DIR)

    def annotate(self, texts: Sequence[str]) -> Tokens:
        self.check()
        pipeline = _pipeline(self._folder(), self.parse)
        with _one_thread():
            documents = [document for group in _groups(texts) for document in self._annotate(pipeline, group)]
        return tokens_from_sentences(texts, documents)

    def _annotate(self, pipeline: Any, texts: list[str]) -> Iterator[list[list[GivenToken]]]:
        split = pipeline.bulk_process(texts, processors="tokenize")
        documents = [[_word_slices(sentence) for sentence in document.sentences] for document in split]
        sentences = [
            [text[start:end][:LONGEST_TOKEN] for start, end in slices]
            for text, document in zip(texts, documents, strict=True)
            for slices in document
        ]
        short = [words for words in sentences if len(words) <= LONGEST_PARSED_SENTENCE]
        long = [words for words in sentences if len(words) > LONGEST_PARSED_SENTENCE]
        analysed_short = _analyse(pipeline, short, _processors(self.parse))
        analysed_long = _analyse(pipeline, long, _processors(parse=False))
        for document in documents:
            yield [
                _given(slices, analysed_short if len(slices) <= LONGEST_PARSED_SENTENCE else analysed_long)
                for slices in document
            ]


@contextmanager
def _one_thread() -> Iterator[None]:
    """As in a worker. PyTorch's threads spin as they wait, and are many times slower if a core is busy."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _processors(parse: bool) -> str:
    return "pos,lemma,depparse" if parse else "pos,lemma"


@lru_cache(maxsize=1)
def _pipeline(folder: Path, parse: bool) -> Any:
    """Stanza picks a GPU where there is one, and adds its multiword-token step where the models have one."""
    import stanza

    processors = f"tokenize,{_processors(parse)}"
    try:
        return stanza.Pipeline(
            "en", dir=str(folder), processors=processors, download_method=None, logging_level="ERROR"
        )
    except (OSError, ValueError, KeyError, RuntimeError, EOFError, UnpicklingError) as error:
        raise UsageError(f"Stanza cannot load {processors} from {folder}: {error} {_DOWNLOAD}") from error


def _groups(texts: Sequence[str]) -> Iterator[list[str]]:
    group: list[str] = []
    size = 0
    for text in texts:
        group.append(text)
        size += len(text)
        if size >= _GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


def _word_slices(sentence: Any) -> _Slices:
    """A multiword token is split ("do", "n't") only if its words spell it, so that every word is a slice."""
    slices = []
    for token in sentence.tokens:
        is_spelt = all(word.start_char is not None for word in token.words)
        slices += [(part.start_char, part.end_char) for part in (token.words if is_spelt else [token])]
    return slices


def _analyse(pipeline: Any, sentences: list[list[str]], processors: str) -> Iterator[Any]:
    """Stanza's words for all the sentences, end to end."""
    from stanza import Document

    if sentences:
        rows = [[{"id": number, "text": word} for number, word in enumerate(words, 1)] for words in sentences]
        yield from pipeline.process(Document(rows), processors=processors).iter_words()


def _given(slices: _Slices, words: Iterator[Any]) -> list[GivenToken]:
    return [
        GivenToken(start, end, word.lemma or word.text, _tag(word), word.head, word.deprel)
        for (start, end), word in zip(slices, islice(words, len(slices)), strict=True)
    ]


def _tag(word: Any) -> str:
    if word.xpos in PENN_TAGS:
        return str(word.xpos)
    return penn_tag(word.text, word.upos, word.feats or "") or "XX"
