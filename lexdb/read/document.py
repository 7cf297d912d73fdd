"""What every reader yields."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Span(NamedTuple):
    """A labelled stretch of a document, in code points, end exclusive."""

    start: int
    end: int
    label: str


class GivenToken(NamedTuple):
    """A token that came annotated. Its word is `text[start:end]`."""

    start: int
    end: int
    lemma: str
    tag: str  # Penn Treebank
    head: int | None = None  # 1-based within the sentence, 0 for the root
    deprel: str | None = None


@dataclass(slots=True)
class Document:
    name: str
    text: str
    source: str = ""  # the resolved file, with "!member" for a file in an archive
    line: int | None = None  # where the record starts, for messages
    metadata: dict[str, Any] = field(default_factory=dict)
    spans: list[Span] = field(default_factory=list)  # gold annotations; they never reach the learner
    sentences: list[list[GivenToken]] | None = None  # set when the file came annotated
    named_by_file: bool = False  # the record had no id, so its name comes from the file's
    supersedes: bool = False  # the format's own rules let this record replace an earlier one


@dataclass(slots=True)
class Deletion:
    """A format's own instruction to remove a document, such as PubMed's DeleteCitation."""

    name: str
    source: str = ""
