"""Connections and transactions, on SQLite and on PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from sqlalchemy import URL, ClauseElement, Connection, Table, make_url, select, update
from sqlalchemy.exc import ArgumentError

from webapp.store import prepared, schema
from webapp.store.errors import Unavailable, cause_of, reporting_outage
from webapp.store.sqlite import Sqlite

if TYPE_CHECKING:
    from webapp.store.postgresql import Postgresql

WRITE_TIMEOUT = 3.0
SIGN_OF_LIFE = 0.5
"""A running site makes a query at least this often, by which a restore knows to refuse."""

Transaction: TypeAlias = Connection
"""What services hold and hand to the store's functions. They run nothing on it themselves."""


def upsert(db: Transaction, table: Table) -> Any:
    """Start an insert that can say what to do about a row that is already there."""
    return import_module(f"sqlalchemy.dialects.{db.dialect.name}").insert(table)


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def checked_url(url: str) -> str:
    """Give a database's URL in a form that any folder and process can use. Raises ValueError."""
    try:
        parts = make_url(url)
    except ArgumentError:
        raise ValueError(url) from None
    if parts.get_backend_name() == "sqlite" and parts.database not in (None, "", ":memory:"):
        return parts.set(database=str(Path(parts.database or "").resolve())).render_as_string()
    if parts.get_backend_name() != "postgresql":
        raise ValueError(url)
    return url


def without_password(url: str) -> str:
    return make_url(url).difference_update_query(["password"]).render_as_string()


class _ThreadState(threading.local):
    is_writing = False
    may_have_written = False


class Database:
    """One site's database, with pools of connections that threads share."""

    def __init__(self, url: str, *, is_site: bool = False) -> None:
        """Open it. `is_site` tells a process that serves or works from one that runs a command."""
        self.backend: Sqlite | Postgresql
        if make_url(url).get_backend_name() == "sqlite":
            self.backend = Sqlite(url)
        else:
            # Its driver is an extra.
            from webapp.store import postgresql

            self.backend = postgresql.Postgresql(url, is_site=is_site)
        self.engine, self.is_sqlite = self.backend.engine, isinstance(self.backend, Sqlite)
        self.thread = _ThreadState()
        """`may_have_written` is set by every commit that was made, or whose answer was lost."""

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """Begin a transaction whose queries all see the same moment."""
        with reporting_outage(), self.backend.reading.connect() as connection:
            if self.is_sqlite:
                # PostgreSQL's driver begins by itself.
                connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, timeout: float = WRITE_TIMEOUT) -> Iterator[Transaction]:
        """Begin a transaction that commits durably at the end, or not at all if it raises."""
        if self.thread.is_writing:
            raise RuntimeError("a write inside a write would wait for itself")
        self.thread.is_writing = True
        try:
            with reporting_outage(), self.backend.writing(timeout) as connection:
                yield connection
                self.thread.may_have_written |= not self.is_sqlite
                connection.commit()
                self.thread.may_have_written = True
        finally:
            self.thread.is_writing = False

    @contextmanager
    def connect(self) -> Iterator[Transaction]:
        """Lend a connection for reads that need not see the same moment. It saves a transaction."""
        with reporting_outage(), self.backend.without_transaction.connect() as connection:
            yield connection

    def read_for_poll(self, query: ClauseElement, **values: object) -> Any:
        """Give the first row of a table's poll, by the short way that `prepared` describes."""
        try:
            with reporting_outage():
                return prepared.first_row(self.backend.polling, query, values)
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise Unavailable(cause_of(error)) from error

    def check(self) -> None:
        """Raise Unavailable unless a move could be stored now."""
        self.check_room()
        with self.write() as db:
            db.execute(update(schema.heartbeat).values(is_odd=~schema.heartbeat.c.is_odd))

    def show_life(self) -> None:
        with self.connect() as db:
            db.execute(select(1))

    def check_room(self) -> None:
        """Raise Unavailable if the database's disk is full."""
        with reporting_outage():
            self.backend.check_room()

    def take_time(self, db: Transaction) -> Transaction:
        """Let a transaction that copies or migrates the whole site take as long as it needs."""
        if not isinstance(self.backend, Sqlite):
            self.backend.lift_timeouts(db)
        return db

    def close(self) -> None:
        for engine in self.backend.engines:
            engine.dispose()
