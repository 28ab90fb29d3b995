"""Bringing a database up to the present schema."""

import logging
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, column, func, inspect, select, table

from webapp.store import files
from webapp.store.database import Database, Unavailable

logger = logging.getLogger(__name__)

_SCRIPTS = Path(__file__).parent / "migrations"
_SCHEMAS = sorted(script.name[:4] for script in (_SCRIPTS / "versions").glob("[0-9]*.py"))
LATEST = _SCHEMAS[-1]
_ONE_AT_A_TIME = int.from_bytes(b"fuse")


class CannotMigrate(Exception):
    pass


def migrate(database: Database, to: str = "head") -> None:
    """Run the migrations that are due. If one fails, the database stays as it was."""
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
            if found != LATEST:
                if database.is_sqlite and found:
                    _keep_a_copy(Path(database.engine.url.database or ""), found)
                _upgrade(connection, to)
                if database.is_sqlite:
                    _check_foreign_keys(connection)
            connection.commit()
        finally:
            # With its settings changed, this connection must not go back to the pool.
            connection.invalidate()


def holds_a_site(database: Database) -> bool:
    """Say whether the database has a schema. Raises CannotMigrate if that is a later one."""
    with database.engine.connect() as connection:
        return schema_of(connection) is not None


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
