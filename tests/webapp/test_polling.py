import gzip
import re

import pytest
from sqlalchemy import event

from tests.support.games import example
from tests.support.races import at_once
from tests.support.site import HTMX, PASSWORD, soup, text_of
from webapp.routes.quiet_polls import CROWD_POLLS


def statements_during(site, request):
    statements, engine = [], site.site.database.engine

    def listen(connection, *_):
        connection.set_trace_callback(statements.append)

    event.listen(engine, "checkout", listen)
    response = request()
    event.remove(engine, "checkout", listen)
    return response, [*statements]


@pytest.mark.parametrize("page", ["table", "home"])
def test_a_poll_with_no_news_is_204_and_one_indexed_read(site, aki, page):
    table = aki.open_table(listed="true")
    poll = aki.poll_address(table) if page == "table" else aki.poll_address("/", "#lists")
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


def test_the_home_poll_follows_my_tables_and_the_lobby_and_nothing_else(site, aki, ben):
    poll = aki.poll_address("/", "#lists")
    ben.open_table()
    assert aki.get(poll).status_code == 204
    listed = ben.open_table(listed="true")
    assert soup(aki.get(poll)).select_one("#open-tables a")["href"] == listed

    table, players = site.sit_down(example("high-4", moves=-1))
    poll = aki.poll_address("/", "#lists")
    assert aki.get(poll).status_code == 204
    players[2].move(table, "return")
    assert soup(aki.get(poll)).select_one("#finished-games .listings a")["href"] == table


def test_home_lists_my_turn_first(site, aki):
    waiting = aki.open_table()
    tables = [aki.open_table(seats=3, bots=2) for _ in range(6)]
    mine = [table for table in tables if site.info(table).needs(aki.id)]
    assert 0 < len(mine) < len(tables)
    links = soup(aki.get("/")).select("#my-tables a")
    assert {link["href"] for link in links[: len(mine)]} == set(mine)
    assert [link["href"] for link in links if "Your turn" in link.text] == [
        link["href"] for link in links[: len(mine)]
    ]
    assert {link["href"] for link in links} == {waiting, *tables}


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
    aki.client.delete_cookie("fusefuda")
    assert aki.post(f"{table}/move", HTMX).headers["HX-Redirect"] == f"/login?next={table}"


def test_a_page_drawn_for_someone_else_is_loaded_afresh(site, aki, ben):
    table = aki.open_table()
    assert ben.get(aki.poll_address(table), headers=HTMX).headers["HX-Redirect"] == table


@pytest.mark.parametrize("page", ["/", "/history", "/history?game=high-high-high", "table"])
def test_a_page_takes_as_many_queries_among_many_games_and_scans_no_table(site, aki, page):
    def play(games):
        for _ in range(games):
            table = aki.open_table("high-high-high", bots=2)
            aki.post(f"{table}/abandon", agree="true")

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


def test_text_is_compressed_and_static_files_are_kept_for_good(aki):
    page = soup(aki.get("/"))
    files = [one.get("src") or one["href"] for one in page.select("script, [rel=stylesheet]")]
    for address in ("/", *files):
        plain, packed = aki.get(address), aki.get(address, headers={"Accept-Encoding": "gzip"})
        assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
        assert "Accept-Encoding" in packed.vary
        assert packed.cache_control.max_age == (None if address == "/" else 365 * 86_400)
        assert address == "/" or gzip.decompress(packed.data) == plain.data


@pytest.mark.parametrize(("crowded", "busy"), [(True, True), (True, False), (False, True)])
def test_only_in_a_crowd_and_while_busy_must_a_watcher_ask_again(site, monkeypatch, crowded, busy):
    table, (mover, following, watcher, _) = site.sit_down(example("high-4", 0))
    polls, answers = [one.poll_address(table) for one in (following, watcher)], []
    for _ in range(CROWD_POLLS):
        site.clock.now += 0.001 if crowded else 0.01
        watcher.get(polls[1])
    mover.move(table, "leave")

    def ask(*_):
        answers.extend(
            one.get(poll).status_code for one, poll in zip((following, watcher), polls, strict=True)
        )

    monkeypatch.setattr(type(site.site), "check_database", lambda _: at_once(ask))
    mover.get("/healthz") if busy else ask()
    assert answers == [200, 204 if crowded and busy else 200]
    assert watcher.get(polls[1]).status_code == 200
