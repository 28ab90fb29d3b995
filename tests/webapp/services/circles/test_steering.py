"""What an organiser can do about a league, before it is dealt and after."""

import json

import pytest

from tests.support.circles import circle_of, dealt, everyone_leaves, tables_of
from tests.support.games import HIGH
from tests.support.site import DAY, fields_around, soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


def to_come(site):
    return [set(json.loads(players)) for (players,) in site.sql("SELECT players FROM fixtures")]


def deeds(member, circle):
    return [one.p.text for one in soup(member.get(circle)).select("#deeds li")]


def test_any_member_deals_one_game_and_only_the_organiser_a_league(site):
    circle, (aki, ben, _) = circle_of(site, 3, hands_up=True)
    assert [len(soup(one.get(circle)).select("#games")) for one in (aki, ben)] == [1, 0]
    assert ben.post(f"{circle}/deal", game=HIGH, games=2).status_code == 403
    assert ben.post(f"{circle}/deal", game=HIGH, games="１").location.startswith("/t/")


def test_the_form_says_who_will_play_at_how_many_tables_and_for_how_long(site):
    circle, (aki, ben, *_) = circle_of(site, 7, hands_up=True)
    ben.post("/account/away", until="2027-01-20")
    players = "Aki, ちえ, Dara, Émile, Fumi, Gen will play, at 2 tables."
    assert text_of(aki.get(circle), "#deal-preview") == f"{players} The game takes about 3 days."

    def preview(**fields):
        return text_of(aki.get(f"{circle}/deal-preview", query_string={"game": HIGH} | fields))

    league = f"{players} That is 4 games each, and 8 in all."
    assert preview(games=4, pace="3d") == f"{league} One after another, they take about a week."
    assert preview(games=4, pace="3d", at_once="true") == f"{league} The game takes about 2 days."
    assert "minutes" in preview(pace="90s")
    assert preview(games="<b>") == "Each player can be dealt 1 to 30 games."


@pytest.mark.both_databases
def test_the_enrolled_are_told_can_withdraw_and_are_not_ready(site):
    circle, (aki, ben, chie, dara, emile) = circle_of(site, 5)
    site.sql("UPDATE users SET webhook = 'never sent'")
    emile.post("/account/away", until="2027-01-20")
    assert "is away" in text_of(aki.post(f"{circle}/enrol", member=[ben.id, emile.id]), ".error")
    for _ in range(2):
        aki.post(f"{circle}/enrol", member=[aki.id, ben.id, chie.id, dara.id])
    told = site.sql("SELECT user_id FROM outbox WHERE kind = 'enrolled' ORDER BY 1")
    assert told == [(ben.id,), (chie.id,), (dara.id,)]
    assert "you are enrolled" in text_of(ben.get("/"), "#my-circles")
    assert deeds(ben, circle) == ["Aki enrolled Aki, Ben, ちえ, Dara."]
    assert ben.post(f"{circle}/deal", game=HIGH).status_code == 409
    dara.post(f"{circle}/ready", ready="false")
    chie.post(f"{circle}/ready")
    site.wait(6 * DAY)
    chie.post(f"{circle}/ready")

    info = site.info(aki.post(f"{circle}/deal", game=HIGH, pace="90s").location)
    ready = {one.name: one.is_ready for one in info.sitters}
    assert (ready, info.awaits_ready) == ({"Aki": True, "Ben": False, "ちえ": True}, True)
    assert not soup(aki.get(circle)).select("#enrolled")


def test_an_enrolment_lapses_after_a_week_or_is_undone(site):
    circle, (aki, ben) = circle_of(site, 2)
    for end in (lambda: site.wait(7 * DAY), lambda: aki.post(f"{circle}/enrol", nobody="on")):
        aki.post(f"{circle}/enrol", member=ben.id)
        poll = ben.poll_address(circle, "#circle")
        end()
        assert "Enrolled for" not in text_of(ben.get(poll), "#hands")


def test_a_hand_that_goes_up_comes_down_or_is_dealt_leaves_an_enrolment_alone(site):
    circle, people = circle_of(site, 4)
    aki, ben, *others = people
    ben.post(f"{circle}/ready")
    aki.post(f"{circle}/enrol", member=[one.id for one in people])
    ben.press(circle, "ready", ready="false")
    for person in (ben, *others):
        person.post(f"{circle}/ready")
    ben.post(f"{circle}/deal", game=HIGH)
    others[0].post(f"{circle}/ready")
    site.wait(DAY)
    assert text_of(aki.get(circle), "#deal-preview").startswith("Aki, Ben, ちえ, Dara will play")


def test_with_no_script_a_button_shows_what_the_choices_would_deal(site):
    circle, (aki, *_) = circle_of(site, 3, hands_up=True)
    page = aki.get(aki.post(f"{circle}/deal", game=HIGH, games=30, preview="on").location)
    assert "30 games each" in text_of(page, "#deal-preview")
    assert (soup(page).select_one("#games")["value"], site.sql("SELECT * FROM tables")) == (
        "30",
        [],
    )


def test_the_organiser_learns_of_a_dropout_and_can_give_their_games_back(site):
    circle, (aki, ben, _) = dealt(site, 3, games=3)
    site.sql("UPDATE users SET webhook = 'never sent'")
    ben.post(f"{circle}/withdraw", sure="on")
    assert site.sql("SELECT user_id, kind FROM outbox") == [(aki.id, "withdrew")]
    assert "games need a player" in text_of(aki.get(circle), "#organise > summary")
    assert "Ben (2) · has dropped out" in text_of(aki.get(circle), "#member")
    aki.post(f"{circle}/substitute", member=ben.id, successor=ben.id)
    assert "dropped out" not in text_of(aki.get(circle), "#organise")


@pytest.mark.both_databases
def test_games_to_come_are_called_off_after_a_question_and_running_ones_go_on(site):
    circle, people = dealt(site, 3, games=3)
    aki, [table] = people[0], tables_of(people[0], circle)
    yes = fields_around(aki.post(f"{circle}/cancel"), "main .primary")
    assert len(to_come(site)) == 2
    aki.post(f"{circle}/cancel", **yes)
    assert (to_come(site), site.info(table).status) == ([], "playing")
    assert deeds(people[1], circle)[0] == "Aki called off the games to come (2)."
    for person in people:
        person.post(f"{circle}/ready")
    aki.post(f"{circle}/deal", game=HIGH, games=4)
    assert aki.post(f"{circle}/cancel", **yes).status_code == 422


@pytest.mark.both_databases
@pytest.mark.parametrize("dropout", ["stays", "withdraws", "leaves"])
def test_a_dropouts_games_go_to_another_member_but_not_their_running_seat(site, dropout):
    circle, (aki, ben, chie) = dealt(site, 3, games=3, pace="90s")
    zoe, [running] = site.guest("Zoe", circle), tables_of(aki, circle)
    if dropout != "stays":
        ben.post(f"{circle}/{dropout[:-1]}", sure="on")
    refused = aki.post(f"{circle}/substitute", member=ben.id, successor=chie.id)
    assert text_of(refused, ".error") == "ちえ is in all of those games already."
    aki.post(f"{circle}/substitute", member=ben.id, successor=zoe.id)
    assert to_come(site) == [{aki.id, zoe.id, chie.id}] * 2
    assert site.info(running).seat_of(zoe.id) is None
    assert deeds(zoe, circle)[0] == "Aki gave Ben's games to come (2) to Zoe."
    everyone_leaves(site, running)
    site.run_bots()
    info = site.info(*tables_of(aki, circle))
    assert {one.name for one in info.sitters if not one.is_ready} == {"Zoe"}


def test_a_bot_plays_for_someone_who_has_withdrawn_and_no_game_waits_for_them(site):
    circle, (aki, ben, _) = dealt(site, 3, games=2)
    ben.post(f"{circle}/withdraw", sure="on")
    assert "Withdraw" not in ben.get(circle).text
    ben.post("/account/away", until="2027-01-20")
    everyone_leaves(site, *tables_of(aki, circle))
    site.run_bots()
    assert {one.name for one in site.info(*tables_of(aki, circle)).sitters} == {"Aki", "ちえ", None}
