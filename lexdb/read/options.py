"""What a user can say about how files are read."""

import io
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lexdb.errors import UsageError

INPUT_FORMATS = (
    "text", "markdown", "jsonl", "csv", "tsv", "parquet", "conllu", "pubtator", "brat", "medline",
    "xml", "uspto", "epo", "pubmed", "jats",
)  # fmt: skip
SECTIONS = ("title", "abstract", "description", "body", "claims")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    input_format: str | None = None  # None: recognise each file
    encoding: str | None = None  # None: UTF-8, or what an XML file declares
    sections: Sequence[str] = ()  # names, or comma-separated lists of them; empty: all
    text_columns: Sequence[str] = ()
    id_column: str | None = None
    skip_bad: bool = False
    # The options that the command at hand has. Messages advise no others.
    offered: Collection[str] = ("--encoding", "--input-format", "--text-column", "--id-column")

    def __post_init__(self) -> None:
        sections = ",".join(_as_tuple(self.sections)).lower().replace(",", " ").split()
        object.__setattr__(self, "sections", tuple(sections))
        object.__setattr__(self, "text_columns", _as_tuple(self.text_columns))
        for section in sections:
            if section not in SECTIONS:
                raise UsageError(f"There is no section {section!r}. --sections takes {', '.join(SECTIONS)}.")
        if self.input_format not in (None, *INPUT_FORMATS):
            raise UsageError(
                f"There is no format {self.input_format!r}. --input-format takes {', '.join(INPUT_FORMATS)}."
            )
        try:
            io.TextIOWrapper(io.BytesIO(), self.codec)
        except LookupError:
            raise UsageError(
                f"There is no encoding {self.encoding!r}. --encoding takes names such as utf-16 and cp1252."
            ) from None

    @property
    def codec(self) -> str:
        return self.encoding or "utf-8"


def _as_tuple(names: Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())
