"""With the database stopped or the disk full, a move is refused, and later the site recovers."""

import resource
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import text

from tests.support.games import example
from tests.support.site import HTMX, Harness, text_of
from webapp.services.refusals import Unavailable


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
        with pytest.raises(Unavailable):
            site.run_bots()
    assert site.everything_stored()["moves"] == before["moves"]
    assert site.everything_stored()["tables"] == before["tables"]
    assert mover.post(f"{table}/move", move="fold", **form).status_code == 303
    site.wait(10)
    assert site.info(alone).needs(players[0].id)


def test_with_postgresql_stopped(tmp_path, postgres):
    @contextmanager
    def stopped():
        postgres.stop()
        try:
            yield
        finally:
            postgres.start()

    with closing(Harness(tmp_path, database_url=postgres.new_database())) as site:
        check_outage(site, stopped)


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
