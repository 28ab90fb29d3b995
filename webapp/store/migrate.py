"""Bringing a database up to the present schema."""

import logging
import sqlite3
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from webapp.store import files
from webapp.store.database import Database

logger = logging.getLogger(__name__)

_SCRIPTS = str(Path(__file__).parent / "migrations")
_ONE_AT_A_TIME = int.from_bytes(b"fuse")


class CannotMigrate(Exception):
    pass


def migrate(database: Database, to: str = "head") -> None:
    """All or nothing: a migration that fails leaves the database as it was."""
    with database.engine.connect() as connection:
        if database.is_sqlite:
            # Altering a SQLite table drops and rebuilds it, which would cascade to its children.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("SET lock_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(_ONE_AT_A_TIME)))
        try:
            found = schema_of(connection)
            if found != _schemas()[0]:
                if database.is_sqlite and found:
                    _keep_a_copy(Path(database.engine.url.database or ""), found)
                command.upgrade(alembic_config(connection), to)
                if database.is_sqlite:
                    _check_foreign_keys(connection)
            connection.commit()
        finally:
            # With its settings changed, this connection must not go back to the pool.
            connection.invalidate()


def schema_of(connection: Connection) -> str | None:
    """None for a database that holds no site."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in _schemas():
        raise CannotMigrate(f"The database has schema {found}, from a later version of Fusefuda.")
    return found


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", _SCRIPTS.replace("%", "%%"))
    return config


@cache
def _schemas() -> list[str]:
    """The latest first."""
    return [script.revision for script in ScriptDirectory(_SCRIPTS).walk_revisions()]


def _keep_a_copy(file: Path, schema: str) -> None:
    copy = file.with_name(
        f"{file.stem}-schema-{schema}-{datetime.now(UTC):%Y%m%d-%H%M%S%f}.sqlite3"
    )
    try:
        with files.new_file(copy) as draft:
            files.copy_database(file, draft)
    except (OSError, sqlite3.Error) as error:
        raise CannotMigrate(f"Cannot back the database up before migrating it: {error}") from None
    logger.info("Before migrating, the database was copied to %s", copy)


def _check_foreign_keys(connection: Connection) -> None:
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise CannotMigrate(f"Migrating would leave a row of {orphan[0]} without its parent.")
