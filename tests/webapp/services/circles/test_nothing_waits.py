"""No game of a circle waits for nothing."""

import json

import pytest

from tests.support.circles import circle_of, dealt, everyone_leaves, tables_of
from tests.support.games import HIGH
from tests.support.site import DAY, soup, text_of
from webapp.services import limits

pytestmark = pytest.mark.both_databases(thorough=True)


def mover_at(site, table):
    info = site.info(table)
    return site.person(info.sitters[info.to_move].name)


def names_at(site, table):
    return {one.name for one in site.info(table).sitters}


def test_a_dealt_tables_clock_waits_for_someone_who_is_away(site):
    circle, people = dealt(site, 3, pace="3d")
    [table] = tables_of(people[0], circle)
    mover_at(site, table).post("/account/away", until="2027-01-22")
    site.wait(9 * DAY)
    assert not any(one.stand_in for one in site.info(table).sitters)


def test_someone_who_is_away_is_not_dealt_in_until_they_are_back(site):
    circle, (aki, ben, chie, dara) = circle_of(site, 4, hands_up=True)
    dara.post("/account/away", until="2027-01-20")
    assert "will not be dealt in" in text_of(dara.get(circle), "#hands")
    table = aki.post(f"{circle}/deal", game=HIGH, games=2, pace="90s").location
    assert names_at(site, table) == {"Aki", "Ben", "ちえ"}
    ben.post("/account/away", until="2027-01-17")
    everyone_leaves(site, table)
    site.wait(DAY)
    assert tables_of(chie, circle) == []
    site.wait(2 * DAY)
    assert len(tables_of(chie, circle)) == 1


@pytest.mark.parametrize("way", ["leaves", "is removed", "is blocked", "hands over"])
def test_a_game_starts_once_the_one_busy_player_is_out_of_the_way(site, way):
    circle, people = dealt(site, 6, seats=3, games=2)
    over, slow = tables_of(people[0], circle)
    everyone_leaves(site, over)
    site.run_bots()
    assert tables_of(people[0], circle) == [slow]
    at_slow = {one.user_id for one in site.info(slow).sitters}
    to_come = [at_slow & {*json.loads(row)} for (row,) in site.sql("SELECT players FROM fixtures")]
    [busy] = [one for one in people if {one.id} in to_come]
    if way == "leaves":
        busy.post(f"{circle}/leave", sure="on")
    elif way == "is removed":
        people[0].post(f"{circle}/remove", member=busy.id, sure="on")
    elif way == "is blocked":
        site.block(busy.name)
    else:
        busy.press(slow, "hand-over", sure="on")
    site.run_bots()
    assert len(tables_of(people[0], circle)) == 2


@pytest.mark.both_databases
def test_a_removed_member_loses_their_turn_and_the_chat(site):
    circle, (aki, *_) = dealt(site, 3, pace="7d")
    [table] = tables_of(aki, circle)
    if mover_at(site, table) is aki:
        aki.move(table, "leave")
    removed = mover_at(site, table)
    aki.post(f"{circle}/remove", member=removed.id, sure="on")
    site.run_bots()
    aki.post(f"{table}/chat", message="Good riddance")
    assert not site.info(table).needs(removed.id)
    assert removed.post(f"{table}/chat", message="Hey").status_code == 403
    assert removed.get(f"{table}/chat").status_code == 403
    everyone_leaves(site, table)
    for page in (table, f"{table}/review?move=1", "/"):
        assert "riddance" not in removed.get(page).text
        assert "new chat" not in removed.get(page).text


@pytest.mark.parametrize("way", ["leave", "remove"])
def test_a_bot_takes_my_seat_at_the_circles_waiting_table(site, way):
    circle, (aki, ben, chie) = circle_of(site, 3)
    table = ben.open_table(circle=circle[3:], seats=4)
    chie.post(f"{table}/join")
    (aki if way == "remove" else ben).post(f"{circle}/{way}", member=ben.id, sure="on")
    assert (names_at(site, table), site.info(table).maker_id) == ({"ちえ", None}, chie.id)
    assert ben.post(f"{table}/settings", name="Rude").status_code == 403
    assert ben.post(f"{table}/join").status_code == (403 if way == "remove" else 303)
    aki.press(table, "cancel", sure="on")
    assert site.info(table).status == "cancelled"


def test_the_next_member_takes_over_from_a_blocked_organiser(site):
    circle, (aki, ben, chie) = circle_of(site, 3)
    for one in (ben, aki):
        site.block(one.name)
    assert soup(chie.get(circle)).select(f"#member-{chie.id} .tag")
    assert chie.post(f"{circle}/hand-on", member=ben.id, sure="on").status_code == 409


@pytest.mark.parametrize("settings_for_site", [{"rate_limits": "on"}])
def test_dealing_again_and_again_stops_at_the_limit_of_open_tables(site, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ACTIVE_TABLES", 2)
    circle, people = circle_of(site, 3)
    for status in (303, 303, 409):
        for one in people:
            one.post(f"{circle}/ready")
        assert people[0].post(f"{circle}/deal", game=HIGH, games=2).status_code == status


def test_an_account_that_nobody_can_reach_organises_nothing_and_is_dealt_no_more_games(site, ben):
    circle, (aki,) = circle_of(site, 1, hands_up=True)
    guest = site.guest("Mio", circle)
    ben.post(f"{circle}/join")
    for member in (guest, ben):
        member.post(f"{circle}/ready")
    table = aki.post(f"{circle}/deal", game=HIGH, games=2).location
    everyone_leaves(site, table)
    guest.post("/logout", sure="on")
    site.run_bots()
    [following] = tables_of(aki, circle)
    assert names_at(site, following) == {"Aki", "Ben", None}
    aki.post(f"{circle}/leave", sure="on")
    assert site.sql("SELECT organiser_id FROM circles") == [(ben.id,)]


def test_a_removed_member_loses_their_invitations_and_the_chat_of_finished_tables(site):
    circle, (aki, ben, _) = dealt(site, 3)
    [finished] = tables_of(aki, circle)
    everyone_leaves(site, finished)
    rematch = aki.post(f"{finished}/rematch").location
    assert rematch in ben.get("/").text
    aki.post(f"{circle}/remove", member=ben.id, sure="on")
    assert rematch not in ben.get("/").text
    assert ben.post(f"{finished}/chat", message="still here").status_code == 403
