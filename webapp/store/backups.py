"""Backups. One is a SQLite file whatever the site runs on, so restoring also moves a site."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, func, select
from sqlalchemy.exc import DatabaseError

from webapp.store import files
from webapp.store.database import Database, Unavailable, cause_of, sqlite_url
from webapp.store.migrate import holds_a_site, migrate, schema_of
from webapp.store.schema import users

ROWS_AT_ONCE = 1000


class CannotRestore(Exception):
    pass


def back_up(database: Database, path: Path) -> None:
    """Copy the whole site, as of one moment, to a new file."""
    with files.new_file(path) as draft:
        if database.is_sqlite:
            files.copy_database(Path(database.engine.url.database or ""), draft)
            return
        with closing(_open(draft)) as copy, database.read() as reading:
            source = _unhurried(reading)
            migrate(copy, to=schema_of(source) or "head")
            with copy.write() as writing:
                _replace_rows(source, writing, _tables_in(writing))


def restore(path: Path, database: Database, *, replace: bool) -> None:
    """Replace the site's rows with a backup's. If that fails, the site stays as it was."""
    with _up_to_date(path) as backup, backup.read() as reading:
        migrate(database)
        with database.write() as writing:
            if writing.scalar(select(func.count()).select_from(users)) and not replace:
                raise CannotRestore("The database has accounts. Add --replace to overwrite them.")
            target, tables = _unhurried(writing), _tables_in(reading)
            _replace_rows(reading, target, tables)
            if not database.is_sqlite:
                _go_on_numbering(target, tables)


@contextmanager
def _up_to_date(path: Path) -> Iterator[Database]:
    """Yield a migrated copy, since the backup itself must stay as it is."""
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "backup.sqlite3"
        with closing(_open(draft)) as copy:
            try:
                files.copy_database(path, draft)
                is_ours = holds_a_site(copy)
            except (Unavailable, DatabaseError) as error:
                cause = cause_of(error)
                raise CannotRestore(f"Cannot read {path} as a backup: {cause}.") from None
            if not is_ours:
                raise CannotRestore(f"{path} is not a backup of Fusefuda.")
            migrate(copy)
            yield copy


def _open(path: Path) -> Database:
    return Database(sqlite_url(path))


def _unhurried(connection: Connection) -> Connection:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    return connection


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


def _go_on_numbering(connection: Connection, tables: list[Table]) -> None:
    for table in tables:
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            after = func.coalesce(func.max(column), 0) + 1
            connection.execute(select(func.setval(sequence, after, False)))
