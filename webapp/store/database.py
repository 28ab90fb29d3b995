"""Connections and transactions."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import Connection, Executable, create_engine, event
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

Unavailable = OperationalError
"""What any query raises when the database is down, full or stuck."""

LOCK_PATIENCE = 20.0


class Database:
    def __init__(self, url: str) -> None:
        # Parameters hold cards and password hashes, which must stay out of logs.
        self.engine = create_engine(url, hide_parameters=True)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self._reading = self.engine.execution_options(sqlite_begin="BEGIN")
        self._writing = self.engine.execution_options(sqlite_begin="BEGIN IMMEDIATE")
        self._write_lock: AbstractContextManager[object] = nullcontext()
        if self.is_sqlite:
            # SQLite's own wait is a sleep and a retry; a lock queues this process's writers.
            self._write_lock = threading.Lock()
            event.listen(self.engine, "connect", _prepare_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self._reading) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Commits durably on the way out, or changes nothing if anything is raised."""
        with self._write_lock, Session(self._writing) as session, session.begin():
            yield session

    def glance(self, query: Executable, **values: object) -> Sequence[Any]:
        """One statement with no transaction or ORM around it, for polls."""
        with self.engine.connect() as connection:
            return connection.execute(query, values).all()

    def close(self) -> None:
        self.engine.dispose()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver would begin too late, at the first write, and updates would be lost.
    connection.isolation_level = None
    connection.execute(f"PRAGMA busy_timeout = {int(LOCK_PATIENCE * 1000)}")
    _switch_to_wal(connection)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    # This one statement can meet a lock without waiting for it.
    deadline = time.monotonic() + LOCK_PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _begin_sqlite(connection: Connection) -> None:
    options: Mapping[str, Any] = connection.get_execution_options()
    if "sqlite_begin" in options:
        connection.exec_driver_sql(options["sqlite_begin"])
