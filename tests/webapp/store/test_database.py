from contextlib import closing
from functools import partial

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event

from tests.support.games import example
from tests.support.races import at_once
from tests.support.site import Harness, soup, text_of
from webapp.settings import DATABASE_FILE
from webapp.store import schema, users
from webapp.store.database import Database, sqlite_url
from webapp.store.locks import is_locked
from webapp.store.migrate import CannotMigrate, migrate

pytestmark = pytest.mark.both_databases


def test_the_migrations_give_the_models_schema(site):
    with site.site.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_sqlite_is_durable_and_checks_its_keys(tmp_path):
    pragmas = ("journal_mode", "synchronous", "foreign_keys")
    with closing(Database(sqlite_url(tmp_path / "site"))) as database, database.write() as db:
        assert [db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas] == ["wal", 2, 1]


def test_writers_queue_and_lose_no_update(site, aki):
    def add_one_to(database):
        for _ in range(40):
            with database.write() as db:
                users.update(db, aki.id, created_at=users.get(db, aki.id, lock=True).created_at + 1)

    # The second Database has its own lock, as another process would.
    with closing(Database(site.settings.database_url)) as other:
        at_once(*[partial(add_one_to, database) for database in (site.site.database, other) * 4])
    assert site.sql("SELECT created_at FROM users") == [(site.clock.now + 320,)]


def test_rebuilding_a_table_in_a_migration_keeps_its_children(tmp_path, monkeypatch):
    def rebuild(config, _revision):
        operations = Operations(MigrationContext.configure(config.attributes["connection"]))
        with operations.batch_alter_table("tables", recreate="always"):
            pass

    with closing(Harness(tmp_path)) as site:
        site.sit_down(example("high-holding-a-card"))
        site.sql("UPDATE alembic_version SET version_num = '0004'")
        before = site.everything_stored()
        monkeypatch.setattr(command, "upgrade", rebuild)
        migrate(site.site.database)
        assert site.everything_stored() == before


def test_a_migration_that_fails_changes_nothing(site, monkeypatch):
    def fail(config, _revision):
        config.attributes["connection"].exec_driver_sql("DROP TABLE jobs")
        raise RuntimeError("half way")

    site.sql("UPDATE alembic_version SET version_num = '0004'")
    before = site.everything_stored()
    monkeypatch.setattr(command, "upgrade", fail)
    with pytest.raises(RuntimeError):
        migrate(site.site.database)
    assert site.everything_stored() == before


def test_a_database_from_a_later_version_is_refused(site):
    site.sql("UPDATE alembic_version SET version_num = '9999'")
    before = site.everything_stored(), [*site.folder.iterdir()]
    with pytest.raises(CannotMigrate, match="later version"):
        migrate(site.site.database)
    assert (site.everything_stored(), [*site.folder.iterdir()]) == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET snapshot = '{' WHERE table_id = ?",
        'UPDATE moves SET snapshot = \'{"format": 99, "state": {}}\' WHERE table_id = ?',
        "UPDATE moves SET events = '[1]' WHERE table_id = ?",
        "DELETE FROM moves WHERE table_id = ?",
        "UPDATE tables SET options = 'x' WHERE id = ?",
        "UPDATE tables SET game = 'gone' WHERE id = ?",
    ],
)
def test_a_damaged_game_alone_fails_and_says_so(site, aki, damage):
    damaged, sound = (aki.open_table(seats=3, bots=2) for _ in range(2))
    site.sql(damage, damaged.removeprefix("/t/"))
    site.run_bots()
    assert {link["href"] for link in soup(aki.get("/")).select("#my-tables a")} == {damaged, sound}
    assert aki.legal(sound)
    for response in (aki.get(damaged), aki.post(f"{damaged}/move", version=0, move="bid 99")):
        assert (response.status_code, "cannot be read" in text_of(response, "main")) == (409, True)


def test_a_write_inside_a_write_raises(site):
    database = site.site.database
    with database.write(), pytest.raises(RuntimeError, match="inside a write"), database.write():
        pass


def test_sqlite_is_written_only_under_the_lock_that_processes_share(tmp_path):
    with closing(Harness(tmp_path)) as site:
        lock, held = tmp_path / f"{DATABASE_FILE}-lock", []
        event.listen(site.site.database.engine, "commit", lambda _: held.append(is_locked(lock)))
        site.sit_down(example("high-4", 3))
        assert (set(held), is_locked(lock)) == ({True}, False)
