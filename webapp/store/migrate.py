"""Bringing a database up to the present schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from webapp.store.database import Database


class CannotMigrate(Exception):
    pass


def migrate(database: Database, to: str = "head") -> None:
    """All or nothing: a migration that fails leaves the database as it was."""
    with database.engine.connect() as connection:
        if database.is_sqlite:
            # Altering a SQLite table drops and rebuilds it, which would cascade to its children.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        try:
            changed = _upgrade(connection, to)
            if changed and database.is_sqlite:
                _check_foreign_keys(connection)
            connection.commit()
        finally:
            # With its keys off, this connection must not go back to the pool.
            connection.invalidate()


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    scripts = str(Path(__file__).parent / "migrations")
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    return config


def _upgrade(connection: Connection, to: str) -> bool:
    config, context = alembic_config(connection), MigrationContext.configure(connection)
    found = context.get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if found is not None and found not in known:
        raise CannotMigrate(f"The database has schema {found}, from a later version of Fusefuda.")
    command.upgrade(config, to)
    return context.get_current_revision() != found


def _check_foreign_keys(connection: Connection) -> None:
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise CannotMigrate(f"Migrating would leave a row of {orphan[0]} without its parent.")
