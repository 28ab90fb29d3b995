import pytest

from tests.support.games import example
from tests.support.site import HTMX, soup, text_of

pytestmark = pytest.mark.both_databases


def test_the_recap_lasts_through_polls_and_reloads_until_i_act(site):
    table, players = site.sit_down(example("psychic-holding-a-break", 3))
    me = players[1]
    site.wait(3600)
    for page in (me.get(table), me.get(f"{table}/poll", headers=HTMX), me.get(table)):
        recap = text_of(page, ".recap[open] .log")
        assert recap == f"{players[2].name} bid 2 PP. {players[3].name} folded and paid 1 PP."
    form = me.form_with(table, ".recap button")
    players[0].move(table, "fold")
    me.post(f"{table}/dismiss", **form)
    assert text_of(me.get(table), ".recap .log") == f"{players[0].name} folded and paid 1 PP."
    me.move(table, "bid 3")
    assert text_of(me.get(table), ".recap .log") == ""


def test_the_count_of_tables_that_need_me_and_the_most_urgent(site):
    def my_turn_at(pace):
        while True:
            table, players = site.sit_down(example("high-4", 0), pace=pace)
            if players[0].name == "Aki":
                return table

    tables, aki = [my_turn_at(pace) for pace in ("none", "1d", "7d")], site.person("Aki")
    page = aki.get("/rules/high-high-high")
    assert text_of(page, "title").startswith("(3) ")
    assert text_of(page, "#turns") == "3 Next game"
    assert aki.get("/next").location == tables[1]
    assert aki.get(soup(aki.get(tables[1])).select_one("#turns a")["href"]).location == tables[2]
    poll = aki.poll_address("/", "#turns")
    assert aki.get(poll).status_code == 204
    aki.move(tables[0], "leave")
    assert soup(aki.get(poll)).span["data-count"] == "2"


def test_chat_is_text_and_only_for_the_players(site):
    table, players = site.sit_down(example("high-4", 0))
    watcher = site.person("Zoe")
    polls = [visitor.poll_address(table) for visitor in (players[1], watcher)]
    for _ in range(2):
        players[0].press(table, "chat", message="<b>やあ</b> @everyone")
    assert (
        text_of(players[1].get(polls[0]), "#chat-lines")
        == f"{players[0].name} <b>やあ</b> @everyone"
    )
    assert watcher.get(polls[1]).status_code == 204
    assert "やあ" not in watcher.get(table).text
    assert watcher.post(f"{table}/chat", message="hello").status_code == 403


def test_notes_are_mine_alone(site):
    table, players = site.sit_down(example("high-4", 0))
    poll = players[1].poll_address(table)
    players[0].press(table, "notes", notes="</textarea>bluffs\r\na lot")
    assert soup(players[0].get(table)).textarea.text == "</textarea>bluffs\na lot"
    assert "bluffs" not in players[1].get(table).text
    assert players[1].get(poll).status_code == 204


@pytest.mark.parametrize(
    ("action", "field", "most"), [("chat", "message", 500), ("notes", "notes", 2000)]
)
def test_overlong_text_is_refused_beside_its_field_and_kept(site, action, field, most):
    table, players = site.sit_down(example("high-4", 0))
    response = players[0].press(table, action, **{field: "あ" * (most + 1)})
    assert (response.status_code, str(most) in text_of(response, f"#{field}-error")) == (422, True)
    assert "あ" * (most + 1) in response.text
    assert players[0].press(table, action, **{field: "あ" * most}).status_code == 303


def test_a_past_opponent_is_invited_by_name(site, aki, ben):
    table = aki.open_table()
    assert "not played with" in text_of(aki.post(f"{table}/invite", opponent="Ben"), ".error")
    site.sit_down(example("high-4", 0))
    poll = ben.poll_address("/", "#lists")
    aki.press(table, "invite", opponent="ｂｅｎ")
    assert soup(ben.get(poll)).select_one("#invitations a")["href"] == table
    ben.press(table, "decline")
    aki.post(f"{table}/invite", opponent="Ben")
    assert not soup(ben.get("/")).select("#invitations")
    assert text_of(aki.get(table), "#invited") == "Ben declined"


def test_a_rematch_takes_one_click_from_each_player(site):
    old, players = site.sit_down(example("high-boxed-3"), pace="1d")
    poll = players[1].poll_address(old, "#afterwards")
    new = players[0].press(old, "rematch").location
    assert "Go to the rematch" in players[1].get(poll).text
    assert new not in site.stranger().get(old).text
    assert site.person("Zoe").post(f"{old}/rematch").status_code == 403
    assert soup(players[2].get("/")).select_one("#invitations a")["href"] == new
    assert {player.press(old, "rematch").location for player in players} == {new}
    assert site.info(new).status == "playing"
    assert text_of(players[0].get(new), ".facts") == text_of(players[0].get(old), ".facts")


def test_a_rematch_against_bots_starts_at_once(site, aki):
    old = aki.open_table(seats=4, bots=3, level="easy")
    assert aki.post(f"{old}/rematch").status_code == 409
    aki.press(old, "abandon")
    new = site.info(aki.press(old, "rematch").location)
    assert (new.status, [one.bot_level for one in new.sitters].count("easy")) == ("playing", 3)
