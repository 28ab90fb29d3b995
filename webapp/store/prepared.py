"""Running a poll's query straight on the driver, without SQLAlchemy's execution.

Most requests run nothing else, and SQLAlchemy's own way would take half of their time. The query
is still written and compiled with SQLAlchemy, and uses its pool.
"""

from collections.abc import Mapping
from contextlib import closing
from functools import cache
from typing import Any, cast

from sqlalchemy import ClauseElement, Dialect, Engine
from sqlalchemy.sql.compiler import SQLCompiler


def first_row(engine: Engine, query: ClauseElement, values: Mapping[str, object]) -> Any:
    """Run a query on the driver. Values come back as it gives them: SQLite has 1 for True."""
    text, names, constants = _compile(query, engine.dialect)
    given, driver = {**constants, **values}, engine.dialect.loaded_dbapi
    with closing(engine.raw_connection()) as connection:
        try:
            with closing(connection.cursor()) as cursor:
                cursor.execute(text, given if names is None else [given[name] for name in names])
                return cursor.fetchone()
        except driver.Error:
            connection.invalidate()
            raise


@cache
def _compile(
    query: ClauseElement, dialect: Dialect
) -> tuple[str, list[str] | None, dict[str, Any]]:
    compiled = cast(SQLCompiler, query.compile(dialect=dialect))
    return compiled.string, compiled.positiontup, dict(compiled.params)
