"""Looking into a database without changing it."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import duckdb
import pyarrow as pa

from lexdb.errors import UsageError
from lexdb.store import Store
from lexdb.surrogates import check_names


def info(store: Store) -> dict[str, Any]:
    """Counts of what the database holds."""
    return {**store.query("inspect/info").to_pylist()[0], "file_bytes": store.path.stat().st_size}


def runs(store: Store) -> pa.Table:
    """One row per run, oldest first."""
    return sql(store, "select * from runs order by created_at, run")


def sql(store: Store, query: str, parameters: Sequence[Any] = ()) -> pa.Table:
    """The result of one query, with JSON as Arrow's JSON type. Statements that write are refused."""
    check_names(value for value in (query, *parameters) if isinstance(value, str))
    with store.explained_failures():
        try:
            statements = store.connection.extract_statements(query)
            if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
                raise UsageError("lexdb runs one read-only query at a time, such as: select * from lexicon")
            result = store.connection.sql(statements[0], params=parameters)
            types, table = result.types, result.to_arrow_table()
        except (duckdb.InterruptException, duckdb.OutOfMemoryException, duckdb.ConnectionException):
            raise
        except duckdb.Error as error:
            raise UsageError(str(error)) from error
    columns = [
        column.cast(pa.json_()) if str(kind) == "JSON" else column
        for kind, column in zip(types, table.columns, strict=True)
    ]
    return pa.table(columns, names=_distinct(table.column_names))


def _distinct(names: list[str]) -> list[str]:
    """Number repeats as DuckDB does (term, term_1), or a row read as a mapping would lose columns."""
    distinct: list[str] = []
    for name in names:
        numbered = (new for number in count(1) if (new := f"{name}_{number}") not in names + distinct)
        distinct.append(next(numbered) if name in distinct else name)
    return distinct
