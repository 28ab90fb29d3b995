"""Writing a SQLite file so that it appears whole, or not at all."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Gives a draft to fill, which only its owner can read. Never replaces a file."""
    if path.exists():
        raise FileExistsError(0, "It is there already", str(path))
    if not path.parent.is_dir():
        raise FileNotFoundError(0, "Its folder does not exist", str(path))
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        yield draft
        with closing(sqlite3.connect(draft)) as connection:
            # Without a write-ahead log beside it, the one file is the whole database.
            connection.execute("PRAGMA journal_mode = DELETE")
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.rename(path)


def copy_database(source: Path, target: Path) -> None:
    """As of one moment, while others go on writing."""
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as reading,
        closing(sqlite3.connect(target)) as writing,
    ):
        reading.backup(writing)
        # Pages are copied unread, so damage would go unnoticed until the copy was needed.
        if writing.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the file is damaged")
