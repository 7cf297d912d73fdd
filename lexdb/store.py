"""The DuckDB file: opening it safely, and running the SQL files on it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from types import TracebackType
from typing import Any, Self
from weakref import WeakSet

import duckdb
import pyarrow as pa

from lexdb.drafts import draft_of
from lexdb.errors import DatabaseError, UsageError
from lexdb.surrogates import check_names

FORMAT_VERSION = 1
_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "checkpoint_threshold": "256MB",
    "python_enable_replacements": False,
    # Users explore the file with the DuckDB client that they have.
    "storage_compatibility_version": "v1.4.0",
}
_RESOURCE_FAILURES = (
    duckdb.FatalException,
    duckdb.IOException,
    duckdb.OutOfMemoryException,
    duckdb.TransactionException,
)
_LOG_ENDINGS = (".wal", ".wal.checkpoint", ".wal.recovery")

_open_stores: "WeakSet[Store]" = WeakSet()


@cache
def _statements(script: str) -> list[duckdb.Statement]:
    return duckdb.extract_statements(files("lexdb.sql").joinpath(f"{script}.sql").read_text("utf-8"))


def is_duckdb(path: Path) -> bool:
    # Closing any handle on a file drops the process's POSIX locks on it, so leave open databases alone.
    if any(path.samefile(store.path) for store in _open_stores if store.path.exists()):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


class Store:
    """An open lexdb file."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        create: bool = False,
        read_only: bool = False,
        memory_limit: str | None = None,
        threads: int | None = None,
    ) -> None:
        self.read_only = read_only
        self._memory_limit, self._threads = memory_limit, threads
        try:
            self.path = Path(path).expanduser().resolve()
            str(self.path).encode()
            if create and not read_only and not self.path.exists():
                self._create()
            self._check_is_duckdb(path)
        except (OSError, UnicodeError) as error:
            reason = error.strerror if isinstance(error, OSError) else "its path is not UTF-8"
            raise DatabaseError(_advice(path, f"{reason}. Check the path and its folder.")) from error
        self.connection = self._connect(self.path)
        try:
            self._check_format()
            self._clear_spills()
        except BaseException:
            self.connection.close()
            raise
        _open_stores.add(self)

    def close(self) -> None:
        _open_stores.discard(self)
        with self.explained_failures():
            self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def execute(self, script: str, /, **arguments: Any) -> duckdb.DuckDBPyConnection:
        """Run sql/SCRIPT.sql. An Arrow table is read under its argument's name; the rest are $parameters."""
        with self.explained_failures():
            return self.connection.execute(*self._run_to_last(script, arguments))

    def query(self, script: str, /, **arguments: Any) -> pa.Table:
        """Run sql/SCRIPT.sql as `execute` does, and return its last result."""
        with self.explained_failures():
            statement, parameters = self._run_to_last(script, arguments)
            return self.connection.sql(statement, params=parameters).to_arrow_table()

    def rows(self, statement: str, /, *parameters: Any) -> list[tuple[Any, ...]]:
        """Run one line of SQL."""
        check_names(value for value in parameters if isinstance(value, str))
        with self.explained_failures():
            return self.connection.execute(statement, parameters).fetchall()

    def value(self, statement: str, /, *parameters: Any) -> Any:
        """The first value that one line of SQL gives, or None."""
        rows = self.rows(statement, *parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.require_writable()
        with self.explained_failures():
            self.connection.begin()
            try:
                yield
            except BaseException:
                # A fatal error has ended the transaction already.
                with suppress(duckdb.Error):
                    self.connection.rollback()
                raise
            self.connection.commit()

    def own_files(self) -> list[Path]:
        """The database, and the logs and spill folder that DuckDB keeps beside it."""
        return [self.path, *map(self._beside, _LOG_ENDINGS), self._beside(".tmp")]

    def require_writable(self) -> None:
        if self.read_only:
            raise UsageError(f"{self.path} is open read-only. Connect without read_only=True to change it.")

    def require_finished_ingest(self) -> None:
        if not self.value("select is_derived from lexdb"):
            raise DatabaseError(
                f"An ingest into {self.path} was interrupted. Repeat that command to finish it, "
                "or add --limit 1 to it to keep only what is stored."
            )

    @contextmanager
    def explained_failures(self) -> Iterator[None]:
        """Turn DuckDB's failures of disk and memory into advice, and its interruption back into Ctrl-C."""
        try:
            yield
        except (RuntimeError, duckdb.Error) as error:
            if isinstance(error, duckdb.InterruptException) or str(error) == "Query interrupted":
                self.connection.interrupt()
                raise KeyboardInterrupt from None
            if isinstance(error, duckdb.ConnectionException) and "closed" in str(error):
                raise DatabaseError(
                    f"{self.path} has been closed, as at the end of a `with` block. Connect again."
                ) from None
            if isinstance(error, _RESOURCE_FAILURES):
                raise DatabaseError(_advice(self.path, str(error))) from error
            raise

    def _run_to_last(self, script: str, arguments: dict[str, Any]) -> tuple[duckdb.Statement, dict[str, Any]]:
        """Run all of a script's statements but the last, and return that with its parameters."""
        for name, value in arguments.items():
            if isinstance(value, str):
                check_names([value])
            elif isinstance(value, pa.Table):
                self.connection.register(name, value)
        *earlier, last = (
            (statement, {name: arguments[name] for name in statement.named_parameters})
            for statement in _statements(script)
        )
        for statement, parameters in earlier:
            self.connection.execute(statement, parameters)
        return last

    def _connect(self, path: Path) -> duckdb.DuckDBPyConnection:
        try:
            connection = duckdb.connect(path, read_only=self.read_only, config=_SETTINGS)
        except duckdb.Error as error:
            raise DatabaseError(_advice(self.path, str(error))) from error
        connection.execute("set enable_progress_bar = false")
        if self._threads is not None:
            connection.execute("set threads = ?", [max(self._threads, 1)])
        if self._memory_limit is not None:
            try:
                connection.execute("set memory_limit = ?", [self._memory_limit])
            except duckdb.Error:
                connection.close()
                raise UsageError(
                    f"{self._memory_limit!r} is not a workable memory limit. Give one such as 2GB."
                ) from None
        return connection

    def _create(self) -> None:
        """Build the empty database aside, so that an interruption leaves no half-made file."""
        with draft_of(self.path) as draft:
            with self._connect(draft) as self.connection:
                with self.transaction():
                    self.execute("schema/corpus", format_version=FORMAT_VERSION)
                    self.execute("ingest/numbering")
                    for script in ("derived", "runs", "caches", "public_corpus", "public_runs"):
                        self.execute(f"schema/{script}")
                self.rows("checkpoint")  # closing would do it too, but says nothing if the disk is full
            if self.path.exists():  # another command was quicker
                return
            # DuckDB would replay the log of a deleted database into this one.
            for ending in _LOG_ENDINGS:
                self._beside(ending).unlink(missing_ok=True)
            draft.rename(self.path)

    def _beside(self, ending: str) -> Path:
        return self.path.with_name(self.path.name + ending)

    def _clear_spills(self) -> None:
        """Remove what a killed process had spilled to disk. While a writer has the file, no other does."""
        if self.read_only or any(store.path == self.path for store in _open_stores):
            return
        with suppress(OSError):
            for file in self._beside(".tmp").glob("duckdb_temp_*"):
                if not file.name.startswith(f"duckdb_temp_{os.getpid()}_"):
                    file.unlink()
            self._beside(".tmp").rmdir()

    def _check_is_duckdb(self, typed_path: str | os.PathLike[str]) -> None:
        """DuckDB itself would open a CSV or JSON file as if it were a database."""
        if not self.path.exists():
            raise DatabaseError(
                f"There is no database at {typed_path}. Check the path, which is always the first argument. "
                "To make one, use `lexdb ingest` or connect(..., create=True)."
            )
        if not os.access(self.path, os.R_OK):
            raise DatabaseError(f"Cannot read {typed_path}. Check its permissions.")
        if not is_duckdb(self.path):
            raise DatabaseError(
                f"{typed_path} is not a lexdb database. The database is always the first argument."
            )

    def _check_format(self) -> None:
        try:
            version = self.value("select format_version from lexdb")
        except (duckdb.CatalogException, duckdb.BinderException):
            version = None
        if not isinstance(version, int):
            raise DatabaseError(f"{self.path} is a DuckDB file that lexdb did not make. Name another.")
        if version > FORMAT_VERSION:
            raise DatabaseError(
                f"{self.path} has format version {version}, from a newer lexdb; this one reads up to "
                f"{FORMAT_VERSION}. Upgrade lexdb."
            )


def _advice(path: str | os.PathLike[str], failure: str) -> str:
    if "lock on file" in failure or "already open" in failure or "different configuration" in failure:
        holder = re.search(r"PID \d+", failure)
        return (
            f"{path} is locked by another program or connection{f' ({holder[0]})' if holder else ''}. "
            "A writer needs the file to itself: close the other, or wait for it."
        )
    if "No space left" in failure or "File too large" in failure or "quota" in failure:
        return f"The disk is full while writing {path}. Committed work is kept: free space and try again."
    if "Out of Memory" in failure or "failed to allocate" in failure or "failed to pin" in failure:
        return (
            "DuckDB ran out of memory. Committed work is kept: try again with more free or, if you set one, "
            "with a higher --memory-limit (in Python, connect(..., memory_limit=...))."
        )
    if "WAL does not match" in failure:
        return (
            f"The log {path}.wal is from another copy of {path}, as after restoring a backup. Move it away."
        )
    return f"Cannot use {path}: {failure.splitlines()[0]}"
