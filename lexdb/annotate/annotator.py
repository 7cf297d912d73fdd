"""What ingestion asks of an annotator."""

from collections.abc import Sequence
from typing import Protocol

from lexdb.annotate.tokens import Tokens


class Annotator(Protocol):
    """A small frozen dataclass that is sent to worker processes, each of which loads the model once."""

    def annotate(self, texts: Sequence[str]) -> Tokens: ...
