from contextlib import closing
from functools import partial

import pytest

from tests.support.games import HIGH, PSYCHIC
from tests.support.races import at_once
from tests.support.site import Harness, soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


def names(site, table):
    return [sitter.name for sitter in site.info(table).sitters]


def test_a_table_needs_no_fields_and_is_unlisted(site, aki, ben):
    table = aki.post("/tables/new").location
    assert (site.info(table).status, names(site, table)) == ("waiting", ["Aki"])
    assert len(table.removeprefix("/t/")) == 20
    assert table not in ben.get("/").text
    assert soup(aki.get(table)).select_one("#invitation")["value"] == f"http://localhost{table}"


def test_options_are_spelled_as_in_records_and_another_games_are_passed_over(aki):
    table = aki.open_table(HIGH, seats="５", rounds="３", memory_aid="true", length="nonsense")
    assert text_of(aki.get(table), ".facts").startswith("Set-up Six face up Rounds 3 Memory aid On")
    assert "4 more players" in text_of(aki.get(table))


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"game": "chess"}, 'no game "chess"'),
        ({"seats": "6"}, "3 to 5 players"),
        ({"seats": "many"}, "3 to 5 players"),
        ({"bots": "4"}, "0 to 3 bots"),
        ({"bots": "-1"}, "0 to 3 bots"),
        ({"level": "wizard"}, 'level "wizard"'),
        ({"setup": "round"}, '"setup" cannot be "round"'),
    ],
)
def test_a_refused_plan_says_why_and_keeps_the_rest(site, aki, fields, sentence):
    response = aki.post("/tables/new", **{"game": HIGH, "seats": "4", "rounds": "2", **fields})
    assert response.status_code == 422
    assert sentence in text_of(response, ".error")
    assert soup(response).select_one("[name=rounds][checked]")["value"] == "2"
    assert site.sql("SELECT * FROM tables") == []


def test_repeated_clicks_make_one_table(site, aki):
    form = aki.form_with("/", f".{PSYCHIC} form button")
    answers = at_once(*[partial(aki.post, "/tables/new", **form)] * 4)
    assert (
        len({answer.location for answer in answers}) == len(site.sql("SELECT id FROM tables")) == 1
    )
    fresh = aki.form_with("/", f".{PSYCHIC} form button")
    assert aki.post("/tables/new", **fresh).location != answers[0].location


def test_a_newcomer_registers_and_lands_back_at_the_table(site, aki):
    table, newcomer = aki.open_table(), site.stranger("ちえ")
    assert newcomer.post(f"{table}/join").location == f"/login?next={table}"
    login = soup(newcomer.get(table)).select_one("#newcomer a")["href"]
    link = soup(newcomer.get(login)).select_one("main a[href^='/register']")["href"]
    action = soup(newcomer.get(link)).select_one("main form")["action"]
    assert newcomer.enter(action).location == table
    assert newcomer.post(f"{table}/join").location == table
    assert names(site, table) == ["Aki", "ちえ"]


def test_the_last_seat_starts_the_game_with_the_seats_shuffled(site, aki, ben):
    orders = set()
    for _ in range(12):
        table = aki.open_table(seats=3, bots=1)
        ben.post(f"{table}/join")
        assert site.info(table).status == "playing"
        orders.add(tuple(names(site, table)))
    assert len(orders) > 3
    assert all(set(order) == {"Aki", "Ben", None} for order in orders)


def test_joining_twice_takes_one_seat(site, aki, ben):
    table = aki.open_table()
    assert [ben.post(f"{table}/join").status_code for _ in range(2)] == [303, 303]
    assert names(site, table) == ["Aki", "Ben"]


def test_of_several_taking_the_last_seat_one_gets_it_and_the_rest_are_told(site, aki):
    table = aki.open_table(seats=3, bots=1)
    answers = at_once(*[partial(site.person(name).post, f"{table}/join") for name in "BCDE"])
    assert sorted(answer.status_code for answer in answers) == [303, 409, 409, 409]
    assert all("There is no seat" in text_of(a, "#notice") for a in answers if a.status_code == 409)
    assert len(names(site, table)) == 3


def test_a_maker_who_leaves_hands_the_table_on_and_the_last_out_cancels_it(site, aki, ben):
    table = aki.open_table(seats=4, bots=1)
    ben.post(f"{table}/join")
    aki.post(f"{table}/leave")
    assert (names(site, table), site.info(table).maker_id) == ([None, "Ben"], ben.id)
    ben.post(f"{table}/leave")
    assert site.info(table).status == "cancelled"


def test_the_maker_removes_someone_and_a_stale_form_removes_nobody_else(site, aki, ben):
    table = aki.open_table()
    ben.post(f"{table}/join")
    form = aki.form_with(table, "[action$=remove] button")
    assert aki.post(f"{table}/remove", **form).status_code == 303
    site.person("Chie").post(f"{table}/join")
    aki.post(f"{table}/chat", message="Welcome")
    assert aki.post(f"{table}/remove", **form).status_code == 409
    assert names(site, table) == ["Aki", "Chie"]


def test_someone_removed_is_told_and_stays_out_until_the_host_relents(site, aki, ben):
    table = aki.open_table()
    ben.post(f"{table}/join")
    aki.press(table, "remove")
    assert "has removed you" in text_of(ben.get(table))
    assert ben.post(f"{table}/join").status_code == 403
    aki.press(table, "invite")
    assert ben.post(f"{table}/join").status_code == 303


def test_the_maker_fills_the_seats_with_bots(site, aki):
    table = aki.open_table(seats=5)
    aki.post(f"{table}/fill", level="easy")
    assert [sitter.bot_level for sitter in site.info(table).sitters].count("easy") == 4
    assert site.info(table).status == "playing"


def test_a_bot_never_shares_a_name_with_a_person(site):
    kitsune = site.person("kitsune")
    page = soup(kitsune.get(kitsune.open_table(seats=3, bots=2)))
    assert sorted(name.text for name in page.select(".seat bdi")) == ["Tanuki", "Usagi", "kitsune"]


def test_a_cancelled_table_says_so_and_stops_polling(site, aki, ben):
    table = aki.open_table(listed="true")
    aki.post(f"{table}/cancel")
    assert "cancelled" in text_of(ben.post(f"{table}/join"), "#notice")
    assert ben.poll_address(table) is None
    assert table not in aki.get("/").text + ben.get("/").text


@pytest.mark.parametrize("action", ["remove", "fill", "cancel"])
def test_only_the_maker_may_manage_the_table(site, aki, ben, action):
    table = aki.open_table()
    ben.post(f"{table}/join")
    before = site.everything_stored()
    assert ben.post(f"{table}/{action}", sitter=site.info(table).sitters[0].id).status_code == 403
    assert site.everything_stored() == before


@pytest.mark.parametrize("action", ["leave", "remove", "fill", "cancel"])
def test_seats_are_fixed_once_the_game_starts(site, aki, action):
    table = aki.open_table(seats=3, bots=2)
    before = site.everything_stored()
    assert "already started" in text_of(aki.post(f"{table}/{action}", sitter=2), "#notice")
    assert site.everything_stored() == before


def test_a_game_that_is_switched_off_starts_no_table_but_finishes_those_it_has(site, aki):
    running, waiting = aki.open_table(HIGH, bots=2), aki.open_table(HIGH)
    url = site.settings.database_url
    with closing(Harness(site.folder, seed=2, database_url=url, games_off=HIGH)) as off:
        aki, ben = off.stranger("Aki"), off.person("Ben")
        aki.enter("/login")
        assert not soup(aki.get("/")).select(f".box.{HIGH}")
        assert not soup(aki.get("/tables/new")).select(f"[value={HIGH}]")
        assert "switched this game off" in text_of(aki.post("/tables/new", game=HIGH), "main")
        assert ben.post(f"{waiting}/join").status_code == 403
        off.run_bots()
        assert aki.move(running, "leave").status_code == 303
        off.run_bots()
        assert aki.post(f"{running}/rematch").status_code == 403
