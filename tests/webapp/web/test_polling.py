import re

import pytest

from tests.support.circles import dealt, tables_of
from tests.support.games import example
from tests.support.site import HTMX, PASSWORD, soup, statements_during, text_of


@pytest.mark.parametrize("page", ["table", "home", "circle"])
def test_a_poll_with_no_news_is_204_and_one_indexed_read(site, aki, page):
    table = aki.open_table(listed="true")
    circle, _ = dealt(site, 7, games=3)
    pages = {"table": (table, "#table"), "home": ("/", "#lists"), "circle": (circle, "#circle")}
    poll = aki.poll_address(*pages[page])
    response, [statement] = statements_during(site, lambda: aki.get(poll, headers=HTMX))
    assert response.status_code == 204
    assert "Set-Cookie" not in response.headers
    plan = [step[-1] for step in site.sql(f"EXPLAIN QUERY PLAN {statement}")]
    assert not [step for step in plan if step.startswith("SCAN")]


def test_a_table_poll_brings_each_change_once(site, aki, ben):
    table = aki.open_table()
    poll = aki.poll_address(table)
    ben.post(f"{table}/join")
    news = aki.get(poll, headers=HTMX)
    assert "Ben" in text_of(news, "#sitters")
    assert aki.get(soup(news).select_one("#table")["hx-get"]).status_code == 204


def test_after_sign_out_the_whole_page_goes_to_the_login_and_then_back(site):
    table, players = site.sit_down(example("high-4", moves=0))
    mover = players[0]
    poll = mover.poll_address(table)
    mover.post("/logout")
    login = f"/login?next={table}"
    for answer in (mover.get(poll, headers=HTMX), mover.post(f"{table}/move", HTMX, version=0)):
        assert (answer.headers["HX-Redirect"], answer.text) == (login, "")
    assert mover.post(login, username=mover.name, password=PASSWORD).location == table
    assert mover.get(poll, headers=HTMX).status_code == 204


def test_a_move_without_any_cookie_goes_to_the_login(site, aki):
    table = aki.open_table()
    aki.cookies = {}
    assert aki.post(f"{table}/move", HTMX).headers["HX-Redirect"] == f"/login?next={table}"


def test_a_page_drawn_for_someone_else_is_loaded_afresh(site, aki, ben):
    table = aki.open_table()
    assert ben.get(aki.poll_address(table), headers=HTMX).headers["HX-Redirect"] == table


@pytest.mark.parametrize("page", ["/", "/history", "/history?game=high-high-high", "table"])
def test_a_page_takes_as_many_queries_among_many_games_and_scans_no_table(site, aki, page):
    def play(games):
        for _ in range(games):
            table = aki.open_table("high-high-high", bots=2)
            aki.post(f"{table}/abandon", agree="true", sure="on")

    running = aki.open_table(bots=2)
    address, counts = running if page == "table" else page, []
    for games in (2, 25):
        play(games)
        _, statements = statements_during(site, lambda: aki.get(address))
        counts.append(len(statements))
    assert counts[0] == counts[1]
    plans = [site.sql(f"EXPLAIN QUERY PLAN {one}") for one in statements if "SELECT" in one]
    steps = [step[-1] for plan in plans for step in plan]
    assert not [step for step in steps if re.match("SCAN (tables|seats|moves|users)", step)]


def test_coming_back_without_having_been_away_is_no_news(site):
    table, (me, rival, *_) = site.sit_down(example("high-4", 0))
    poll = me.poll_address(table)
    assert rival.setting("away", until="").status_code == 303
    answer, statements = statements_during(site, lambda: me.get(poll, headers=HTMX))
    assert (answer.status_code, len(statements)) == (204, 1)


def test_a_circles_page_hears_of_my_turn_and_of_seats_but_not_of_others_moves(site):
    def has_news(person, change):
        poll = person.poll_address(circle, "#circle")
        change()
        return person.get(poll, headers=HTMX).status_code == 200

    circle, people = dealt(site, 3)
    [table], waiting = tables_of(people[0], circle), people[0].open_table(circle=circle[3:])
    info = site.info(table)
    first, second, third = (
        site.person(info.sitters[(info.to_move + at) % 3].name) for at in range(3)
    )
    assert not has_news(third, lambda: first.move(table, "leave"))
    assert has_news(third, lambda: second.move(table, "leave"))
    assert has_news(people[0], lambda: people[1].post(f"{waiting}/join"))
