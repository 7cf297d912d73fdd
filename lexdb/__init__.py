"""Grow a semantic lexicon from a technical corpus and a few seed terms."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from lexdb.errors import DatabaseError, InputError, LexdbError, UsageError

# Python started in a checkout imports this folder, and there lexdb.sql and lexdb.cli lie beside it.
if (_checkout := Path(__file__).parent.parent).joinpath("sql", "schema").is_dir():
    __path__.append(str(_checkout))

if TYPE_CHECKING:
    from lexdb.api import Database, Run, connect
    from lexdb.evaluate.agreement import agreement
else:
    # DuckDB and Arrow load on first use, so that `lexdb --help` and worker processes start quickly.
    _HOMES = dict.fromkeys(("Database", "Run", "connect"), "lexdb.api") | {
        "agreement": "lexdb.evaluate.agreement"
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'lexdb' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__():
        return __all__


__all__ = [
    "Database",
    "DatabaseError",
    "InputError",
    "LexdbError",
    "Run",
    "UsageError",
    "agreement",
    "connect",
]
