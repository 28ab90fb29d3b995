"""Writing a SQLite file so that it appears whole, or not at all."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, exc

from webapp.store import locks
from webapp.store.errors import Unavailable, cause_of

_DRAFT = ".draft-"
# An empty draft this young may be about to be locked by its maker.
_JUST_MADE = 10.0


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Lend a private folder. If this process is killed, `clear_drafts` removes it later."""
    clear_drafts(parent)
    with tempfile.TemporaryDirectory(dir=parent, prefix=_DRAFT) as name, locks.locked(Path(name)):
        yield Path(name)


def clear_drafts(parent: Path) -> None:
    """Remove the drafts in a folder whose makers have died."""
    for folder in parent.glob(f"{_DRAFT}*/"):
        with suppress(OSError):
            is_settled = any(folder.iterdir()) or time.time() - folder.stat().st_mtime > _JUST_MADE
            if is_settled and not locks.is_locked(folder):
                shutil.rmtree(folder)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yield a draft that only its owner can read, and then move it to `path`, if that is free."""
    if path.exists():
        raise FileExistsError(0, "It is there already", str(path))
    if not path.parent.is_dir():
        raise FileNotFoundError(0, "Its folder does not exist", str(path))
    with draft_folder(path.parent) as folder:
        draft = folder / path.name
        draft.touch(mode=0o600)
        yield draft
        with _connect(draft, "rw") as connection:
            # Without a write-ahead log beside it, the one file is the whole database.
            connection.exec_driver_sql("PRAGMA journal_mode = DELETE")
            if connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                raise Unavailable("the copy is damaged")
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.rename(path)


def copy_database(source: Path, target: Path) -> None:
    """Copy a database as of one moment, while others go on writing. Raises Unavailable.

    Every row is read, so damage shows now. Free pages are left out.
    """
    with _connect(source, "ro") as reading:
        reading.exec_driver_sql("VACUUM INTO ?", (str(target),))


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
