"""Writing a SQLite file so that it appears whole, or not at all."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, NullPool, create_engine, exc

from webapp.store.database import Unavailable, cause_of


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yield a draft that only its owner can read, and then move it to `path`, if that is free."""
    if path.exists():
        raise FileExistsError(0, "It is there already", str(path))
    if not path.parent.is_dir():
        raise FileNotFoundError(0, "Its folder does not exist", str(path))
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        yield draft
        with _connect(draft, "rw") as connection:
            # Without a write-ahead log beside it, the one file is the whole database.
            connection.exec_driver_sql("PRAGMA journal_mode = DELETE")
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.rename(path)


def copy_database(source: Path, target: Path) -> None:
    """Copy a database as of one moment, while others go on writing. Raises Unavailable."""
    with _connect(source, "ro") as reading, _connect(target, "rwc") as writing:
        _driver(reading).backup(_driver(writing))
        # Pages are copied unread, so damage would go unnoticed until the copy was needed.
        if writing.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
            raise Unavailable("the file is damaged")


@contextmanager
def _connect(file: Path, mode: str) -> Iterator[Connection]:
    uri = f"{file.resolve().as_uri()}?mode={mode}"
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(uri, uri=True), poolclass=NullPool
    )
    try:
        with engine.connect() as connection:
            yield connection
    except (sqlite3.Error, exc.DBAPIError) as error:
        raise Unavailable(cause_of(error)) from error


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)
