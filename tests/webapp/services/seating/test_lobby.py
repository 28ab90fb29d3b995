import pytest

from tests.support.games import example
from tests.support.site import soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


def test_the_count_of_tables_that_need_me_and_the_most_urgent(site):
    def my_turn_at(pace):
        while True:
            table, players = site.sit_down(example("high-4", 0), pace=pace)
            if players[0].name == "Aki":
                return table
            site.person("Aki").press(table, "order")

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
    tables = [aki.open_table(seats=3, bots=2) for _ in range(12)]
    mine = [table for table in tables if site.info(table).needs(aki.id)]
    assert 0 < len(mine) < len(tables)
    links = soup(aki.get("/")).select("#my-tables a")
    assert {link["href"] for link in links[: len(mine)]} == set(mine)
    assert [link["href"] for link in links if "Your turn" in link.text] == [
        link["href"] for link in links[: len(mine)]
    ]
    assert {link["href"] for link in links} == {waiting, *tables}
