"""What ingestion asks of an annotator, and the choice of one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from lexdb.annotate.builtin import BuiltinAnnotator, load_tagger
from lexdb.annotate.stanza_annotator import StanzaAnnotator
from lexdb.annotate.tokens import Tokens
from lexdb.errors import UsageError


class Annotator(Protocol):
    """A small frozen dataclass that is sent to worker processes, each of which loads the model once."""

    def annotate(self, texts: Sequence[str]) -> Tokens: ...


def choose_annotator(
    name: str, *, model: str | Path | None = None, stanza_dir: str | Path | None = None, parse: bool = False
) -> Annotator:
    """The annotator for these options, checked before any text is read.

    Its paths are absolute, since workers may run in another folder.
    """
    if name == "builtin":
        if parse:
            raise UsageError("The built-in annotator does not parse. Add --annotator stanza to --parse.")
        if stanza_dir is not None:
            raise UsageError("--stanza-dir is for Stanza. Add --annotator stanza.")
        builtin = BuiltinAnnotator(_absolute(model))
        if model is not None:
            load_tagger(builtin.model)
        return builtin
    if name == "stanza":
        if model is not None:
            raise UsageError("A tagger model is for the built-in annotator. Stanza takes --stanza-dir.")
        stanza = StanzaAnnotator(_absolute(stanza_dir), parse)
        stanza.check()
        return stanza
    raise UsageError(f"There is no annotator {name!r}. --annotator takes builtin or stanza.")


def _absolute(path: str | Path | None) -> Path | None:
    return None if path is None else Path(path).expanduser().resolve()
