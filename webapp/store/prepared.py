"""Statements that run on every move or poll, compiled once and sent straight to the driver.

SQLAlchemy's own way costs several times what SQLite does. Values and rows are the driver's, so use
this only for text and numbers: SQLite gives a boolean as 0 or 1.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ClauseElement, Dialect
from sqlalchemy.orm import Session
from sqlalchemy.sql.compiler import SQLCompiler


def run(session: Session, statement: ClauseElement, **values: object) -> list[Any]:
    """In the session's transaction. Objects changed in the session are not flushed first."""
    connection = session.connection()
    return run_on(connection.connection, connection.dialect, statement, values)


def run_on(
    connection: Any, dialect: Dialect, statement: ClauseElement, values: Mapping[str, object]
) -> list[Any]:
    text, names, constants = _compile(statement, dialect)
    given = {**constants, **values}
    cursor = connection.cursor()
    try:
        cursor.execute(text, given if names is None else [given[name] for name in names])
        return cursor.fetchall() if cursor.description else []
    finally:
        cursor.close()


def _compile(
    statement: ClauseElement, dialect: Dialect
) -> tuple[str, list[str] | None, dict[str, object]]:
    key = (statement, dialect.name)
    if key not in _compiled:
        compiled = statement.compile(dialect=dialect)
        assert isinstance(compiled, SQLCompiler)
        _compiled[key] = (compiled.string, compiled.positiontup, dict(compiled.params))
    return _compiled[key]


_compiled: dict[tuple[ClauseElement, str], tuple[str, list[str] | None, dict[str, object]]] = {}
