"""Python's strings can hold half of a surrogate pair, which UTF-8, Arrow and DuckDB cannot."""

import re
from collections.abc import Iterable

from lexdb.errors import UsageError

_SURROGATE = re.compile("[\ud800-\udfff]")


def storable(text: str) -> str:
    """The text with U+FFFD for each surrogate. One for one keeps offsets."""
    try:
        text.encode()  # far quicker than a search
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def check_names(names: Iterable[str]) -> None:
    """A term or class with a lost character would not be the one that the user meant."""
    for name in names:
        if storable(name) != name:
            raise UsageError(
                f"{name!r} holds a byte that is not UTF-8, or half of a surrogate pair. Type it again."
            )
