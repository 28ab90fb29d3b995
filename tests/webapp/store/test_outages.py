"""While the database cannot be used, a move is refused, and later the site recovers."""

import resource
import sqlite3
import time
from contextlib import closing, contextmanager

import psycopg
import pytest
from sqlalchemy import text

from tests.support.games import example
from tests.support.server import wait_for
from tests.support.site import HTMX, PASSWORD, Harness, text_of
from webapp.services.admin import health
from webapp.services.refusals import Unavailable
from webapp.settings import DATABASE_FILE
from webapp.store import postgresql, users


def check_outage(site, outage):
    table, players = site.sit_down(example("psychic-short-4", 20))
    mover, alone = players[site.info(table).to_move], players[0].open_table(bots=2)
    while players[0].legal(alone):
        players[0].move(alone, "fold")
    form, before = mover.form_with(table, "[value=fold]"), site.everything_stored()
    poll = mover.poll_address(table)
    with outage():
        for headers in (None, HTMX):
            response = mover.post(f"{table}/move", headers, move="fold", **form)
            assert response.status_code == 503
            assert "that was not done" in text_of(response, "main" if not headers else "p")
        assert mover.get(poll).status_code == (204 if site.site.database.is_sqlite else 503)
        assert mover.get("/healthz").status_code == 503
        with pytest.raises(Unavailable):
            site.run_bots()
    assert site.everything_stored()["moves"] == before["moves"]
    assert site.everything_stored()["tables"] == before["tables"]
    assert mover.post(f"{table}/move", move="fold", **form).status_code == 303
    site.wait(10)
    assert site.info(alone).needs(players[0].id)


def test_with_postgresql_stopped(tmp_path, postgres):
    with closing(Harness(tmp_path, database_url=postgres.new_database())) as site:
        check_outage(site, postgres.stopped)


def test_with_postgresql_frozen(tmp_path, postgres, monkeypatch):
    monkeypatch.setattr(postgresql, "LONGEST_SILENCE", 1.5)

    @contextmanager
    def frozen():
        with postgres.frozen():
            yield
        wait_for(lambda: health.writing(site.site).state == "ok")

    url = f"{postgres.migrated_database()}&connect_timeout=2"
    with closing(Harness(tmp_path, database_url=url)) as site:
        check_outage(site, frozen)


def test_a_read_only_postgresql_refuses_moves_and_shows_pages(tmp_path, postgres):
    url = postgres.migrated_database()
    with closing(Harness(tmp_path, database_url=url)) as site:
        table, (mover, *_) = site.sit_down(example("high-4", 0))
    url += "%20-cdefault_transaction_read_only%3Don"
    with closing(Harness(tmp_path, database_url=url)) as site:
        assert "that was not done" in text_of(mover.move(table, "leave"))
        assert [mover.get(path).status_code for path in (table, "/healthz")] == [200, 503]


def test_an_idle_transaction_that_postgresql_ends_is_an_outage(tmp_path, postgres, monkeypatch):
    def dawdle():
        with site.site.database.write() as db:
            time.sleep(0.5)
            users.count(db)

    with closing(Harness(tmp_path, database_url=postgres.migrated_database())) as site:
        monkeypatch.setattr(postgresql, "LONGEST_IDLE_WRITE", 0.1)
        with pytest.raises(Unavailable):
            dawdle()


def test_a_commit_whose_answer_is_lost_is_not_called_undone(tmp_path, postgres, monkeypatch):
    def commit_unanswered(connection):
        connection.commit()
        raise psycopg.OperationalError("server closed the connection unexpectedly")

    with closing(Harness(tmp_path, database_url=postgres.migrated_database())) as site:
        aki = site.stranger("Aki")
        with monkeypatch.context() as patch:
            patch.setattr(site.site.database.engine.dialect, "do_commit", commit_unanswered)
            assert "may or may not have been done" in text_of(aki.enter())
        assert site.sql("SELECT name FROM users") == [("Aki",)]


@pytest.mark.parametrize("settings_for_site", [{"rate_limits": "on"}])
def test_right_passwords_during_an_outage_are_not_counted_as_wrong(site, aki, monkeypatch):
    def fail(*_):
        raise Unavailable("down")

    visitor = site.stranger("Aki")
    for part in ("read", "write"):
        with monkeypatch.context() as patch:
            patch.setattr(site.site.database, part, fail)
            tries = [visitor.post("/login", username="Aki", password=PASSWORD) for _ in range(12)]
        assert {one.status_code for one in tries} == {503}
    assert visitor.enter("/login").status_code == 303


def test_while_another_program_holds_sqlite_moves_are_refused_and_reads_go_on(site):
    @contextmanager
    def held():
        with closing(sqlite3.connect(site.folder / DATABASE_FILE)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield
            assert site.stranger().get("/").status_code == 200

    check_outage(site, held)


def test_a_poll_outlasts_a_restart_of_postgresql_that_nobody_noticed(tmp_path, postgres):
    with closing(Harness(tmp_path, database_url=postgres.migrated_database())) as site:
        aki = site.person("Aki")
        poll = aki.poll_address(aki.open_table())
        assert aki.get(poll).status_code == 204
        postgres.stop()
        postgres.start()
        assert [aki.get(poll).status_code for _ in range(3)] == [204] * 3


def test_with_no_room_left_for_sqlite(site):
    @contextmanager
    def full():
        # No file of this process may grow, which is what a full disk comes to.
        with site.site.database.connect() as db:
            db.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, usual[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)

    check_outage(site, full)
