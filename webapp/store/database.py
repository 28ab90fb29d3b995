"""Connections and transactions, on SQLite and on PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeAlias

from sqlalchemy import (
    URL,
    ClauseElement,
    Connection,
    Engine,
    create_engine,
    event,
    exc,
    make_url,
    select,
)

from webapp.store import prepared, schema

LOCK_PATIENCE = 20.0
POOL_SIZE = 4

Transaction: TypeAlias = Connection
"""What services hold and hand to the store's functions. They run nothing on it themselves."""

DatabaseError: TypeAlias = exc.SQLAlchemyError

_POSTGRESQL_CONNECTIONS = {
    "connect_timeout": 5,
    # In milliseconds: how long a dead peer goes unnoticed.
    "tcp_user_timeout": 15_000,
}


class Unavailable(Exception):
    """The database is down, full or stuck."""


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def cause_of(error: Exception) -> str:
    """Give only the first line of a driver's message, since the rest can hold row values."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


class Database:
    """One site's database, with a pool of connections that threads share."""

    def __init__(self, url: str) -> None:
        self.is_sqlite = make_url(url).get_backend_name() == "sqlite"
        self._write_lock: AbstractContextManager[object] = nullcontext()
        # Parameters hold cards and password hashes, which must stay out of logs.
        if self.is_sqlite:
            self.engine = create_engine(
                url, hide_parameters=True, pool_size=2 * POOL_SIZE, max_overflow=0
            )
            self._reading = self._without_transaction = self._polling = self.engine
            # SQLite's own wait is a sleep and a retry; a lock queues this process's writers.
            self._write_lock = threading.Lock()
            event.listen(self.engine, "connect", _prepare_sqlite)
        else:
            self.engine = _postgresql_engine(url)
            # A page is drawn from several queries, which must all see the same moment.
            self._reading = _postgresql_engine(url, isolation_level="REPEATABLE READ")
            self._without_transaction = _postgresql_engine(url, isolation_level="AUTOCOMMIT")
            # A poll whose connection has died goes on to the route, so it needs no check first.
            self._polling = _postgresql_engine(url, isolation_level="AUTOCOMMIT", check=False)

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """Begin a transaction whose queries all see the same moment."""
        with _reporting_outage(), self._reading.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """Begin a transaction that commits durably at the end, or not at all if it raises."""
        with _reporting_outage(), self._write_lock, self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def connect(self) -> Iterator[Transaction]:
        """Lend a connection for reads that need not see the same moment. It saves a transaction."""
        with _reporting_outage(), self._without_transaction.connect() as connection:
            yield connection

    def read_for_poll(self, query: ClauseElement, **values: object) -> Any:
        """Give the first row of a table's poll, by the short way that `prepared` describes."""
        try:
            with _reporting_outage():
                return prepared.first_row(self._polling, query, values)
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise Unavailable(cause_of(error)) from error

    def check(self) -> None:
        """Raise Unavailable if the database does not answer."""
        with self.connect() as connection:
            connection.execute(select(schema.heartbeat.c.id)).all()

    def close(self) -> None:
        for engine in (self.engine, self._reading, self._without_transaction, self._polling):
            engine.dispose()


@contextmanager
def _reporting_outage() -> Iterator[None]:
    try:
        yield
    except (exc.OperationalError, exc.InterfaceError) as error:
        raise Unavailable(cause_of(error)) from error
    except exc.TimeoutError as error:
        raise Unavailable("no connection came free") from error


def _postgresql_engine(url: str, *, check: bool = True, **options: Any) -> Engine:
    """Make a pool. Each kind of use has its own, since switching costs more than most queries."""
    engine = create_engine(
        url,
        hide_parameters=True,
        pool_pre_ping=check,
        pool_size=POOL_SIZE,
        max_overflow=0,
        pool_use_lifo=True,
        connect_args=_POSTGRESQL_CONNECTIONS,
        **options,
    )
    event.listen(engine, "connect", _prepare_postgresql)
    return engine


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
