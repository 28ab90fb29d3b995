"""Backups. One is a SQLite file whatever the site runs on, so restoring also moves a site."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, func, select
from sqlalchemy.exc import DatabaseError

from webapp.store import files, users
from webapp.store.database import Database, Transaction, sqlite_url
from webapp.store.errors import Unavailable, cause_of
from webapp.store.migrate import migrate, schema_in, schema_of
from webapp.store.sqlite import Sqlite

ROWS_AT_ONCE = 1000
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class CannotRestore(Exception):
    pass


def back_up(database: Database, path: Path) -> None:
    """Copy the whole site, as of one moment, to a new file."""
    with files.new_file(path) as draft:
        if isinstance(database.backend, Sqlite):
            files.copy_database(database.backend.file, draft)
            return
        with closing(Database(sqlite_url(draft))) as copy, database.read() as reading:
            source = database.take_time(reading)
            migrate(copy, to=schema_of(source) or "head")
            with copy.write() as writing:
                _replace_rows(source, writing, _tables_in(writing))


def size_of(database: Database) -> int:
    """Estimate how many bytes a backup would take."""
    query = "SELECT pg_database_size(current_database())"
    if database.is_sqlite:
        query = (
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
    with database.connect() as db:
        return int(db.exec_driver_sql(query).scalar_one())


def is_in_use(database: Database) -> bool:
    """Say whether a site runs on a database, as far as only the database can tell."""
    return not isinstance(database.backend, Sqlite) and database.backend.is_in_use()


def has_accounts(database: Database) -> bool:
    if schema_in(database) is None:
        return False
    with database.connect() as db:
        return users.count(db) > 0


def is_damaged(database: Database) -> bool:
    """Say whether a SQLite file is damaged. One that is only locked or unwritable is not."""
    if not database.is_sqlite:
        return False
    try:
        with database.engine.connect() as db:
            return bool(db.exec_driver_sql("PRAGMA quick_check").scalar() != "ok")
    except DatabaseError as error:
        if getattr(error.orig, "sqlite_errorname", "").startswith(_DAMAGE):
            return True
        raise


def move_away(database: Database, path: Path) -> Path:
    """Move a SQLite database to another name, with its log, and so leave an empty one."""
    assert isinstance(database.backend, Sqlite)
    database.close()
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            shutil.move(f"{database.backend.file}{suffix}", f"{path}{suffix}")
    return path


@contextmanager
def restoring(backup: Transaction, database: Database) -> Iterator[Transaction]:
    """Begin a transaction that replaces a site's rows with a backup's, which the block can mend."""
    with database.write() as writing:
        target, tables = database.take_time(writing), _tables_in(backup)
        _replace_rows(backup, target, tables)
        _reset_sequences(target, tables)
        yield target
        _reset_sequences(target, tables)


@contextmanager
def opened(path: Path, scratch: Path) -> Iterator[Transaction]:
    """Read a backup, through a migrated copy in the folder `scratch`. Raises CannotRestore."""
    with files.draft_folder(scratch) as folder:
        draft = folder / "backup.sqlite3"
        with closing(Database(sqlite_url(draft))) as copy:
            try:
                files.copy_database(path, draft)
                is_ours = schema_in(copy)
            except (Unavailable, DatabaseError) as error:
                cause = cause_of(error)
                raise CannotRestore(f"Cannot read {path} as a backup: {cause}.") from None
            if not is_ours:
                raise CannotRestore(f"{path} is not a backup of Fusefuda.")
            migrate(copy, keep_a_copy=False)
            with copy.read() as reading:
                yield reading


def _tables_in(connection: Connection) -> list[Table]:
    """List the tables as they are there, which may be an earlier schema. Parents come first."""
    found = MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _replace_rows(source: Connection, target: Connection, tables: list[Table]) -> None:
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        rows = source.execute(table.select().execution_options(yield_per=ROWS_AT_ONCE))
        for batch in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in batch])


def _reset_sequences(connection: Connection, tables: list[Table]) -> None:
    """Move PostgreSQL's sequences past the ids that are in use."""
    for table in tables:
        column = table.autoincrement_column
        if column is not None and connection.dialect.name == "postgresql":
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            after = func.coalesce(func.max(column), 0) + 1
            connection.execute(select(func.setval(sequence, after, False)))
