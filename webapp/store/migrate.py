"""Bringing a database up to the present schema."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, column, func, inspect, select, table

from webapp.store import files, recount
from webapp.store.database import Database
from webapp.store.errors import Unavailable
from webapp.store.sqlite import Sqlite

logger = logging.getLogger(__name__)

_SCRIPTS = Path(__file__).parent / "migrations"
_SCHEMAS = sorted(script.name[:4] for script in (_SCRIPTS / "versions").glob("[0-9]*.py"))
LATEST = _SCHEMAS[-1]
PLACING_CHANGED_IN = "0014"
"""An upgrade from before this schema works out the totals and ratings again."""
LONGEST_WAIT = 3600.0
_ADVISORY_LOCK = int.from_bytes(b"fuse")


class CannotMigrate(Exception):
    pass


def migrate(database: Database, to: str = "head", *, keep_a_copy: bool = True) -> None:
    """Run the migrations that are due. If one fails, the database stays as it was."""
    if schema_in(database) == LATEST:
        return
    with _exclusive(database) as connection:
        found = schema_of(connection)
        if found != LATEST:
            if isinstance(database.backend, Sqlite) and found and keep_a_copy:
                _keep_a_copy(database.backend.file, found)
            _upgrade(connection, to)
            if found and found < PLACING_CHANGED_IN:
                recount.rebuild(connection)
            if database.is_sqlite:
                _check_foreign_keys(connection)
        connection.commit()


@contextmanager
def _exclusive(database: Database) -> Iterator[Connection]:
    """Begin a transaction, once any other process has finished migrating."""
    if isinstance(database.backend, Sqlite):
        # Altering a SQLite table drops and rebuilds it, which would cascade to its children.
        with database.backend.writing(LONGEST_WAIT, "PRAGMA foreign_keys = OFF") as connection:
            try:
                yield connection
            finally:
                # With its settings changed, this connection must not go back to the pool.
                connection.invalidate()
    else:
        with database.engine.connect() as connection:
            database.take_time(connection).execute(
                select(func.pg_advisory_xact_lock(_ADVISORY_LOCK))
            )
            yield connection


def schema_in(database: Database) -> str | None:
    """Read the schema's version, or None. Raises CannotMigrate if it is a later one."""
    with database.engine.connect() as connection:
        return schema_of(connection)


def schema_of(connection: Connection) -> str | None:
    """Read the schema's version, or None if the database holds no site."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(select(table("alembic_version", column("version_num"))))
    if found is not None and found not in _SCHEMAS:
        raise CannotMigrate(f"The database has schema {found}, from a later version of Fusefuda.")
    return found


def _upgrade(connection: Connection, to: str) -> None:
    # Imported only when it has work, since it takes a second and stays in memory.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, to)


def _keep_a_copy(file: Path, schema: str) -> None:
    copy = file.with_name(
        f"{file.stem}-schema-{schema}-{datetime.now(UTC):%Y%m%d-%H%M%S%f}.sqlite3"
    )
    try:
        with files.new_file(copy) as draft:
            files.copy_database(file, draft)
    except (OSError, Unavailable) as error:
        raise CannotMigrate(f"Cannot back the database up before migrating it: {error}") from None
    logger.info("Before migrating, the database was copied to %s", copy)


def _check_foreign_keys(connection: Connection) -> None:
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise CannotMigrate(f"Migrating would leave a row of {orphan[0]} without its parent.")
