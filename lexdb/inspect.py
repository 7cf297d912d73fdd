"""Looking into a database without changing it."""

from collections.abc import Sequence
from typing import Any

import duckdb
import pyarrow as pa

from lexdb.errors import UsageError
from lexdb.store import Store


def info(store: Store) -> dict[str, Any]:
    """Counts of what the database holds."""
    return {**store.query("inspect/info").to_pylist()[0], "file_bytes": store.path.stat().st_size}


def runs(store: Store) -> pa.Table:
    """One row per run, oldest first."""
    return sql(store, "select * from runs order by created_at, run")


def sql(store: Store, query: str, parameters: Sequence[Any] = ()) -> pa.Table:
    """The result of one query. Statements that would change anything are refused."""
    try:
        with store.explained_failures():
            statements = store.connection.extract_statements(query)
            if len(statements) != 1 or not _only_reads(statements[0]):
                raise UsageError("lexdb runs one read-only query at a time, such as: select * from lexicon")
            return store.connection.sql(statements[0], params=parameters).to_arrow_table()
    except duckdb.Error as error:
        raise UsageError(str(error)) from error


def _only_reads(statement: duckdb.Statement) -> bool:
    return statement.type == duckdb.StatementType.SELECT
