"""Connections and transactions."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import Any

from sqlalchemy import ClauseElement, create_engine, event, exc, make_url
from sqlalchemy.orm import Session

from webapp.store import prepared

LOCK_PATIENCE = 20.0

_POSTGRESQL_CONNECTIONS = {
    "connect_timeout": 5,
    # In milliseconds: how long a dead peer goes unnoticed.
    "tcp_user_timeout": 15_000,
}


class Unavailable(Exception):
    """The database is down, full or stuck."""


class Database:
    def __init__(self, url: str) -> None:
        self.is_sqlite = make_url(url).get_backend_name() == "sqlite"
        self._write_lock: AbstractContextManager[object] = nullcontext()
        # Parameters hold cards and password hashes, which must stay out of logs.
        if self.is_sqlite:
            self.engine = create_engine(url, hide_parameters=True)
            self._reading = self._writing = self.engine
            # SQLite's own wait is a sleep and a retry; a lock queues this process's writers.
            self._write_lock = threading.Lock()
            event.listen(self.engine, "connect", _prepare_sqlite)
        else:
            self.engine = self._writing = create_engine(
                url, hide_parameters=True, pool_pre_ping=True, connect_args=_POSTGRESQL_CONNECTIONS
            )
            # A page is drawn from several queries, which must all see the same moment.
            self._reading = self.engine.execution_options(isolation_level="REPEATABLE READ")
            event.listen(self.engine, "connect", _prepare_postgresql)

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._reporting_outage(), Session(self._reading) as session:
            self._begin(session, "BEGIN")
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Commits durably on the way out, or changes nothing if anything is raised."""
        with (
            self._reporting_outage(),
            self._write_lock,
            Session(self._writing) as session,
            session.begin(),
        ):
            self._begin(session, "BEGIN IMMEDIATE")
            yield session

    def glance(self, query: ClauseElement, **values: object) -> Sequence[Any]:
        """One prepared statement, with no transaction around it."""
        with self._reporting_outage(), closing(self.engine.raw_connection()) as connection:
            return prepared.run_on(connection, self.engine.dialect, query, values)

    def close(self) -> None:
        self.engine.dispose()

    def _begin(self, session: Session, for_sqlite: str) -> None:
        if self.is_sqlite:
            session.connection().connection.execute(for_sqlite)

    @contextmanager
    def _reporting_outage(self) -> Iterator[None]:
        driver = self.engine.dialect.loaded_dbapi
        try:
            yield
        except (
            exc.OperationalError,
            exc.InterfaceError,
            driver.OperationalError,
            driver.InterfaceError,
        ) as error:
            # Later lines can quote a row.
            raise Unavailable(str(getattr(error, "orig", error)).partition("\n")[0]) from error
        except exc.TimeoutError as error:
            raise Unavailable("no connection came free") from error


def _prepare_postgresql(connection: Any, _record: object) -> None:
    # A process that is frozen in mid-move must not hold its table for ever.
    for setting in ("lock_timeout", "idle_in_transaction_session_timeout"):
        connection.execute(f"SET {setting} = {int(LOCK_PATIENCE * 1000)}")
    connection.commit()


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
