"""What is particular to SQLite: its settings, and writers that take turns."""

import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import Connection, create_engine, event

from webapp.store import locks
from webapp.store.errors import Unavailable

# One for each thread that a process can have, so that none waits for a connection.
POOL_SIZE = 16
READ_TIMEOUT = 3.0
# After one writer has given up, those behind it try only briefly, so that no queue builds up.
HURRY_FOR, HURRIED_TIMEOUT = 3.0, 0.05
# With less free, the disk counts as full, though a small write might still work.
LEAST_FREE_BYTES = 1_000_000


class Sqlite:
    """One SQLite file. `engine` serves every kind of use."""

    def __init__(self, url: str) -> None:
        self.engine = create_engine(
            url, hide_parameters=True, pool_size=POOL_SIZE, max_overflow=0, pool_use_lifo=True
        )
        self.reading = self.without_transaction = self.polling = self.engine
        self.engines = [self.engine]
        self.file = Path(self.engine.url.database or "")
        self._threads, self._hurry_until = threading.Lock(), 0.0
        event.listen(self.engine, "connect", _prepare)

    @contextmanager
    def writing(self, timeout: float, *first: str) -> Iterator[Connection]:
        """Begin a write, after the statements in `first`. No process of ours writes meanwhile.

        SQLite checkpoints as it commits, and before 3.51.3 a write at that moment could be lost.
        """
        is_hurried = time.monotonic() < self._hurry_until
        deadline = time.monotonic() + (HURRIED_TIMEOUT if is_hurried else timeout)
        with ExitStack() as held:
            try:
                self._acquire_locks(held, deadline)
                connection = held.enter_context(self.engine.connect())
                _begin(connection, deadline, first)
            except TimeoutError:
                self._hurry_until = time.monotonic() + HURRY_FOR
                raise Unavailable("another writer holds the database") from None
            except OSError as error:
                raise Unavailable(f"its lock cannot be taken: {error.strerror}") from None
            self._hurry_until = 0.0
            yield connection

    def check_room(self) -> None:
        if shutil.disk_usage(self.file.parent).free < LEAST_FREE_BYTES:
            raise Unavailable("the disk is full")

    def _acquire_locks(self, held: ExitStack, deadline: float) -> None:
        if not self._threads.acquire(timeout=_left(deadline)):
            raise TimeoutError
        held.callback(self._threads.release)
        # The next writer holds a second lock, so that a busy process cannot starve the others.
        with locks.locked(Path(f"{self.file}-queue"), _left(deadline)):
            held.enter_context(locks.locked(Path(f"{self.file}-lock"), _left(deadline)))


def _left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0)


def _begin(connection: Connection, deadline: float, first: tuple[str, ...]) -> None:
    driver = connection.connection.driver_connection
    assert driver is not None
    connection.begin()
    driver.execute(f"PRAGMA busy_timeout = {int(_left(deadline) * 1000)}")
    try:
        for statement in (*first, "BEGIN IMMEDIATE"):
            driver.execute(statement)
    except sqlite3.Error as error:
        raise (TimeoutError if _is_busy(error) else Unavailable(str(error))) from None
    finally:
        driver.execute(f"PRAGMA busy_timeout = {int(READ_TIMEOUT * 1000)}")


def _prepare(connection: sqlite3.Connection, _record: object) -> None:
    # The driver would begin too late, at the first write, and updates would be lost.
    connection.isolation_level = None
    connection.execute(f"PRAGMA busy_timeout = {int(READ_TIMEOUT * 1000)}")
    _switch_to_wal(connection)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    # Or the log would stay as large as it once grew, during a long backup.
    connection.execute("PRAGMA journal_size_limit = 16000000")


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    # This one statement can meet a lock without waiting for it.
    deadline = time.monotonic() + READ_TIMEOUT
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not _is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _is_busy(error: sqlite3.Error) -> bool:
    return error.sqlite_errorname.startswith("SQLITE_BUSY")
