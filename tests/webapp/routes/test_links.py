"""The address is the position, and a link leads somewhere."""

from urllib.parse import quote

import pytest

from tests.support.games import HIGH, example
from tests.support.site import DAY, HTMX, soup, text_of


def test_next_game_goes_round_all_the_tables_that_need_me(site, aki):
    tables = {aki.open_table(bots=2) for _ in range(3)}
    site.run_bots()
    visited = ["/"]
    for _ in range(6):
        visited.append(aki.get(soup(aki.get(visited[-1])).select_one("#turns a")["href"]).location)
    assert (set(visited[1:4]), visited[4:]) == (tables, visited[1:4])


@pytest.mark.parametrize("rest", [".", ").", "!", "。", "です。", "%20is", ">"])
def test_a_link_that_ran_on_into_its_sentence_leads_where_it_was_meant_to(site, aki, rest):
    table = aki.open_table()
    assert site.stranger().get(table + rest).location == table
    assert aki.get(f"/rules/{HIGH}{rest}").location == f"/rules/{HIGH}"


def test_so_does_a_link_to_a_position_and_nothing_leads_off_the_site(site, aki):
    position = f"/examples/{HIGH}?move=5&seat=1"
    assert [aki.get(position + rest).location for rest in (".", "%E3%80%82")] == [position] * 2
    assert [aki.get(path).status_code for path in ("/\\else.example.", "/日本語", "/t/.")] == [
        404
    ] * 3


def test_go_to_the_rematch_goes_there_and_seats_nobody(site):
    old, players = site.sit_down(example("high-boxed-3"))
    new = players[0].press(old, "rematch").location
    players[1].post(f"{new}/decline")
    assert soup(players[1].get(old)).find("a", string="Go to the rematch")["href"] == new
    assert players[1].post(f"{old}/rematch").location == new
    assert len(site.info(new).sitters) == 1
    players[0].post(f"{new}/fill")
    assert players[2].post(f"{old}/rematch").location == new


def test_someone_who_is_signed_out_at_a_running_table_is_offered_a_way_in(site):
    table, _ = site.sit_down(example("high-4", 0))
    link = soup(site.stranger().get(table)).find("a", string="Sign in if you play here")
    assert link["href"] == f"/login?next={table}"


def test_a_removed_guest_is_not_offered_the_table_and_is_told_once_it_has_started(site, aki, ben):
    table = aki.open_table(listed="true")
    ben.post(f"{table}/join")
    aki.press(table, "remove")
    assert not soup(ben.get("/")).select("#open-tables a")
    assert ben.get(ben.poll_address("/", "#lists"), headers=HTMX).status_code == 204
    poll = ben.poll_address(table)
    aki.post(f"{table}/fill", HTMX)
    assert "The host removed you" in text_of(ben.get(poll, headers=HTMX), "#dock")


def test_the_lobby_shows_a_tables_age_and_drops_it_after_three_quiet_weeks(site, aki, ben):
    table = aki.open_table(listed="true")
    site.wait(20 * DAY)
    assert "Waiting since 2027-01-15" in text_of(ben.get("/"), "#open-tables")
    poll = ben.poll_address("/", "#lists")
    site.wait(DAY)
    assert not soup(ben.get(poll, headers=HTMX)).select("#open-tables a")
    assert ben.post(f"{table}/join").status_code == 303


def test_the_debrief_and_a_refused_practice_come_back_to_the_same_move_and_eyes(site):
    table, players = site.sit_down(example("high-4"))
    me, position = players[0], f"{table}/review?move=25&seat=1"
    form = me.form_with(position, "#debrief button")
    assert me.post(f"{table}/debrief", **form).location == f"{position}#debrief"
    refused = me.post(f"{table}/practice", **form)
    assert soup(refused).select_one("#table")["data-address"] == position
    assert "Choose a seat" in text_of(refused, "#play-on[open] .error")


def test_earlier_lines_of_chat_are_a_link_away_for_the_players_only(site, aki, ben):
    table = aki.open_table()
    ben.post(f"{table}/join")
    for number in range(401):
        aki.post(f"{table}/chat", message=f"line {number}")
    pages = [soup(ben.get(table))]
    while link := pages[-1].find("a", string="Earlier lines"):
        pages.append(soup(ben.get(f"{table}/chat?{link['href'].partition('?')[2]}")))
    said = [[line.select("bdi")[1].text for line in page.select(".said")] for page in pages]
    assert ([len(lines) for lines in said], said[-1]) == ([200, 200, 1], ["line 0"])
    assert site.person("Zoe").get(f"{table}/chat").status_code == 403


def test_language_and_theme_are_renewed_with_the_sign_in(site, aki):
    aki.post("/language", language="ja")
    site.wait(30 * DAY)
    assert any("fusefuda_language=ja" in one for one in aki.get("/").headers.getlist("Set-Cookie"))


@pytest.mark.parametrize("rest", ["）", "！", "見て", ";", '"', ">", "%22"])
def test_a_link_to_a_position_may_run_on_into_any_text(aki, rest):
    position = f"/examples/{HIGH}?move=5&seat=1"
    assert aki.get(position + quote(rest, safe='%;">')).location == position


def test_a_cancelled_rematch_is_taken_off_the_open_result_pages(site):
    old, players = site.sit_down(example("high-boxed-3"))
    new = players[0].press(old, "rematch").location
    poll = players[1].poll_address(old, "#afterwards")
    players[0].press(new, "cancel")
    assert soup(players[1].get(poll, headers=HTMX)).find("button", string="Rematch")
