"""Requests that arrive together."""

from functools import partial
from unittest.mock import DEFAULT, Mock

import pytest

from engine.records import write_record
from tests.support.games import example
from tests.support.programs import Program
from tests.support.races import at_once
from tests.support.site import PASSWORD
from webapp.services import limits
from webapp.services.admin import audit, deletion
from webapp.services.refusals import Unavailable

pytestmark = pytest.mark.both_databases


def twin_of(site, person):
    """Another browser of the same person."""
    twin = site.stranger()
    twin.post("/login", username=person.name, password=PASSWORD)
    return twin


def test_an_account_that_is_deleted_in_mid_use_is_gone_everywhere(site):
    old, (host, *leavers) = site.sit_down(example("high-4"))

    def leave(leaver):
        tables = [host.open_table(seats=3, bots=at % 2) for at in range(8)]
        joiner, talker, rematcher = (twin_of(site, leaver) for _ in range(3))
        answers = at_once(
            lambda: [joiner.post(f"{table}/join") for table in tables],
            lambda: [talker.post(f"{old}/chat", message=f"line {at}") for at in range(8)],
            lambda: [rematcher.post(f"{old}/rematch") for _ in range(4)],
            lambda: [leaver.post("/account/delete", password=PASSWORD)],
        )
        assert max(one.status_code for several in answers for one in several) < 500
        seated = "SELECT id FROM seats WHERE user_id = ? AND ended_at IS NULL AND stand_in IS NULL"
        assert site.sql(seated, leaver.id) == []
        assert site.sql("SELECT id FROM chat WHERE user_id = ?", leaver.id) == []

    for leaver in leavers:
        leave(leaver)


def test_deleting_takes_a_transaction_a_table_and_is_finished_later(site, aki, monkeypatch):
    for moves in range(4):
        aki.upload(write_record(example("high-4", moves)))
    with monkeypatch.context() as patch:
        remove = Mock(wraps=deletion.tables.remove, side_effect=[DEFAULT, Unavailable])
        patch.setattr(deletion.tables, "remove", remove)
        assert aki.post("/account/delete", password=PASSWORD).status_code == 303
    assert len(site.sql("SELECT id FROM tables")) == 3
    deletion.finish_deletions(site.site)
    assert site.sql("SELECT id FROM tables") == []


@pytest.mark.parametrize("settings_for_site", [{"rate_limits": "on"}])
def test_a_cap_holds(site, aki, ben, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ACTIVE_TABLES", 6)
    monkeypatch.setattr(limits, "MOST_UPLOADS_KEPT", 2)
    tables, twins = [ben.open_table() for _ in range(4)], [twin_of(site, aki) for _ in range(8)]
    for _ in range(5):
        aki.open_table()
    record = write_record(example("high-4", 3))
    seats = at_once(
        *[partial(twin.post, f"{table}/join") for twin, table in zip(twins, tables, strict=False)],
        *[partial(twin.post, "/tables/new") for twin in twins[4:]],
    )
    uploads = at_once(*[partial(twin.upload, record) for twin in twins])
    assert sorted(one.status_code for one in seats) == [303] + [429] * 7
    assert sorted(one.status_code for one in uploads) == [303] * 2 + [429] * 6


def test_playing_on_from_an_upload_that_is_being_removed_gives_a_whole_copy_or_404(site, aki, ben):
    for _ in range(6):
        upload = aki.upload(write_record(example("high-4", 9))).location.removesuffix("/review")
        copied, _ = at_once(
            partial(ben.post, f"{upload}/practice", number=8, seat=0),
            partial(aki.post, f"{upload}/remove-upload", sure="on"),
        )
        assert copied.status_code in (303, 404)
    for (table_id,) in site.sql("SELECT id FROM tables"):
        assert audit.fault_in(site.site, table_id) is None
    site.sql("DELETE FROM moves WHERE number < 3")
    assert all(audit.fault_in(site.site, one) for (one,) in site.sql("SELECT id FROM tables"))


@pytest.mark.parametrize(
    "action", ["more-time", "stand-in", "take-back", "abandon", "hand-over", "hint"]
)
def test_a_seat_that_is_handed_over_can_do_nothing_that_its_page_does_not_offer(site, action):
    table, players = site.sit_down(example("high-4", 0), pace="1d")
    older = players[1].form_with(table, "[action$=more-time] button")
    players[1].press(table, "hand-over", sure="on")
    site.sql("UPDATE tables SET overdue = ?", action == "stand-in")
    before = site.everything_stored()
    assert players[1].post(f"{table}/{action}", **older).status_code in (403, 409)
    assert site.everything_stored() == before


def test_deleting_a_program_takes_no_transaction_for_each_of_its_old_games(site, aki, monkeypatch):
    program = Program(site, aki)
    for _ in range(20):
        table = aki.open_table(bots=1)
        program.join(table)
        aki.post(f"{table}/abandon", agree="true", sure="on")
    monkeypatch.setattr(site.site.database, "write", write := Mock(wraps=site.site.database.write))
    aki.post("/account/programs", program=program.id, wish="delete", sure="on")
    assert (write.call_count < 8, "Robo" in aki.get(table).text) == (True, False)
    assert site.app.route_for("POST", "/account/programs")[0].lane == "accounts"
