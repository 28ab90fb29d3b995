from datetime import UTC, datetime, timedelta

import pytest

from tests.support.games import example
from tests.support.site import DAY, soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)

# The tests' clock starts at 08:00 UTC.
TO_MIDNIGHT = 16 * 3600 - 1


def go_away(site, player, days):
    today = datetime.fromtimestamp(site.clock.now, UTC).date()
    return player.post("/account/away", until=today + timedelta(days))


def seconds_left(site, table):
    return site.info(table).deadline - site.clock.now


@pytest.mark.parametrize("leaves", ["before my turn", "during it"])
def test_a_slow_clock_waits_and_then_runs_out_as_usual(site, leaves):
    table, (first, me, *_) = site.sit_down(example("high-4", 0), pace="12h")
    steps = [lambda: go_away(site, me, 5), lambda: first.move(table, "leave")]
    for step in steps if leaves == "before my turn" else steps[::-1]:
        assert step().status_code == 303
    site.wait(5 * DAY + TO_MIDNIGHT + DAY / 2 - 1)
    assert site.info(table).needs(me.id)
    site.wait(1)
    assert site.info(table).sitters[1].stand_in == "for now"


@pytest.mark.parametrize("pace", ["90s", "5m"])
def test_a_quick_clock_does_not_wait(site, pace):
    table, players = site.sit_down(example("high-4", 0), pace=pace)
    before = site.info(table).deadline
    go_away(site, players[0], 5)
    assert (site.info(table).deadline, soup(players[1].get(table)).select("#away")) == (before, [])


def test_coming_back_early_leaves_just_the_time_that_was_left(site):
    table, (me, *_) = site.sit_down(example("high-4", 0), pace="1d")
    site.wait(DAY / 4)
    for days in (9, 3, 3):
        go_away(site, me, days)
        site.wait(DAY)
    me.setting("away", until="")
    assert seconds_left(site, table) == 0.75 * DAY


def test_rivals_see_until_when_and_spectators_do_not(site):
    table, (_, me, rival, _) = site.sit_down(example("high-4", 0))
    poll = rival.poll_address(table)
    go_away(site, me, 2)
    assert text_of(rival.get(poll), "#away") == f"{me.name} is away until 2027-01-17 23:59 UTC."
    assert not soup(site.stranger().get(table)).select("#away")


def test_my_order_plays_while_i_am_away(site):
    table, (first, me, *_) = site.sit_down(example("high-4", 0))
    me.press(table, "order", preset="steady")
    go_away(site, me, 5)
    first.move(table, "leave")
    assert (site.info(table).to_move, seconds_left(site, table)) == (2, 3 * DAY)


def test_there_are_21_days_in_any_90(site, aki):
    assert "until 2027-02-05 at the latest" in text_of(go_away(site, aki, 22), "#until-error")
    assert go_away(site, aki, 21).status_code == 303
    site.wait(30 * DAY)
    assert "which is the most" in text_of(go_away(site, aki, 0), "#until-error")
    site.wait(61 * DAY)
    assert go_away(site, aki, 20).status_code == 303


def test_days_not_taken_are_given_back(site, aki):
    go_away(site, aki, 20)
    site.wait(DAY)
    aki.setting("away", until="")
    assert [go_away(site, aki, days).status_code for days in (21, 19)] == [422, 303]


@pytest.mark.parametrize("typed", ["２０２７－０１－２０", " 2027/1/20 ", "2027年1月20日"])
def test_a_date_as_people_type_it(aki, typed):
    aki.post("/account/away", until=typed)
    assert "until 2027-01-20 23:59" in text_of(aki.get("/account"), "#time-away")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("2027-01-14", "past"), ("2027-02-30", "YYYY"), ("soon", "YYYY"), ("9999-12-31", "latest")],
)
def test_a_bad_date_is_refused_beside_its_field_and_changes_nothing(site, aki, typed, cause):
    go_away(site, aki, 3)
    before = site.everything_stored()
    response = aki.post("/account/away", until=typed)
    assert (response.status_code, cause in text_of(response, "#until-error")) == (422, True)
    assert soup(response).select_one("#until")["value"] == typed
    assert site.everything_stored() == before


@pytest.mark.parametrize(
    ("zone", "ends"),
    [
        ("America.Los_Angeles", "2027-01-21T07:59:59"),
        ("Asia.Tokyo", "2027-01-20T14:59:59"),
        ("Etc.GMT+3", "2027-01-21T02:59:59"),
        ("..etc.passwd", "2027-01-20T23:59:59"),
        ("Asia", "2027-01-20T23:59:59"),
    ],
)
def test_days_away_end_at_the_players_own_midnight(site, aki, zone, ends):
    aki.client.set_cookie("fusefuda_zone", zone)
    aki.post("/account/away", until="2027-01-20")
    page = soup(aki.get("/account"))
    assert page.select_one("#time-away time")["datetime"] == f"{ends}+00:00"
    assert page.select_one("#until")["value"] == "2027-01-20"
