"""Backups. One is a SQLite file whatever the site runs on, so restoring also moves a site."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, func, select
from sqlalchemy.exc import DatabaseError

from webapp.store import files, users
from webapp.store.database import Database, sqlite_url
from webapp.store.errors import Unavailable, cause_of
from webapp.store.migrate import migrate, schema_in, schema_of
from webapp.store.sqlite import Sqlite

ROWS_AT_ONCE = 1000


class CannotRestore(Exception):
    pass


def back_up(database: Database, path: Path) -> None:
    """Copy the whole site, as of one moment, to a new file."""
    with files.new_file(path) as draft:
        if isinstance(database.backend, Sqlite):
            files.copy_database(database.backend.file, draft)
            return
        with closing(_open(draft)) as copy, database.read() as reading:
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


def restore(path: Path, database: Database, scratch: Path, *, replace: bool) -> None:
    """Replace the site's rows with a backup's. If that fails, the site stays as it was.

    A copy of the backup is made in the folder `scratch` meanwhile.
    """
    if not isinstance(database.backend, Sqlite) and database.backend.has_site_connected():
        raise CannotRestore("A site or a worker is using that database. Stop it first.")
    with _up_to_date(path, scratch) as backup, backup.read() as reading:
        migrate(database)
        with database.write() as writing:
            if users.count(writing) and not replace:
                raise CannotRestore("The database has accounts. Add --replace to overwrite them.")
            target, tables = database.take_time(writing), _tables_in(reading)
            _replace_rows(reading, target, tables)
            if not database.is_sqlite:
                _go_on_numbering(target, tables)


@contextmanager
def _up_to_date(path: Path, scratch: Path) -> Iterator[Database]:
    """Yield a migrated copy, since the backup itself must stay as it is."""
    with files.draft_folder(scratch) as folder:
        draft = folder / "backup.sqlite3"
        with closing(_open(draft)) as copy:
            try:
                files.copy_database(path, draft)
                is_ours = schema_in(copy)
            except (Unavailable, DatabaseError) as error:
                cause = cause_of(error)
                raise CannotRestore(f"Cannot read {path} as a backup: {cause}.") from None
            if not is_ours:
                raise CannotRestore(f"{path} is not a backup of Fusefuda.")
            migrate(copy, keep_a_copy=False)
            yield copy


def _open(path: Path) -> Database:
    return Database(sqlite_url(path))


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
