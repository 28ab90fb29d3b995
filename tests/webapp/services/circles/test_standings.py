import csv

import pytest

from tests.support.circles import circle_of, dealt, everyone_leaves, tables_of
from tests.support.games import HIGH, PSYCHIC, example
from tests.support.site import PASSWORD, soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


def sheet(member, circle, query=""):
    data = member.get(f"{circle}/standings.csv{query}").data
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


def points(member, circle, query=""):
    return {row["name"]: float(row["points"]) for row in sheet(member, circle, query)}


@pytest.mark.both_databases
def test_points_follow_the_formula_together_and_apart(site):
    circle, people = dealt(site, 5, seats=5)
    [table] = tables_of(people[0], circle)
    everyone_leaves(site, table)
    by_score = sorted(site.info(table).sitters, key=lambda one: -one.score)
    high = dict(zip((one.name for one in by_score), (12, 9, 6, 1.5, 1.5), strict=True))
    assert points(people[0], circle) == high
    assert [row["rank"] for row in sheet(people[0], circle)] == [*"12344"]

    table, _ = site.sit_down(example("psychic-tie-on-pp-4"), circle=circle[3:])
    psychic = {one.name: 16 - 4 * one.place for one in site.info(table).sitters}
    assert points(people[0], circle, f"?game={PSYCHIC}") == psychic
    assert points(people[0], circle, f"?game={HIGH}") == high
    assert points(people[0], circle) == {name: high[name] + psychic.get(name, 0) for name in high}
    page = people[0].get(f"{circle}/standings")
    assert len(soup(page).select("#race tbody tr")) == 3
    met = [
        [int(cell.text) for cell in row.select("td")]
        for row in soup(page).select("#head-to-head tbody tr")
    ]
    assert sorted(map(sum, met)) == [1, 2, 2, 2]


def test_an_abandoned_game_counts_for_nobody_and_a_seat_handed_over_comes_last(site):
    circle, people = dealt(site, 3, games=2, at_once="true")
    first, second = tables_of(people[0], circle)
    for person in people:
        person.post(f"{first}/abandon", agree="true", sure="on")
    assert (site.info(first).status, sheet(people[0], circle)) == ("abandoned", [])
    people[0].post(f"{second}/hand-over", sure="on")
    everyone_leaves(site, second)
    found = points(people[0], circle)
    assert (found["Aki"], sorted(found.values())) == (0, [0, 6, 12])


def test_a_closed_season_keeps_its_table_also_when_an_account_is_deleted(site):
    circle, people = dealt(site, 3)
    assert people[0].post(f"{circle}/season", name="Winter").status_code == 409
    everyone_leaves(site, *tables_of(people[0], circle))
    before = sheet(people[0], circle)
    assert people[1].post(f"{circle}/season", name="Winter").status_code == 403
    assert people[0].post(f"{circle}/season", name="Winter").status_code == 303
    assert (sheet(people[0], circle), sheet(people[0], circle, "?season=1")) == ([], before)
    page = people[1].get(f"{circle}/standings?season=1")
    assert text_of(page, "#champion") == f"Champion: {before[0]['name']}"

    people[2].post(f"{circle}/chat", message="Goodbye")
    people[2].post("/account/delete", password=PASSWORD)
    after = [row | {"name": "Former player"} if row["name"] == "ちえ" else row for row in before]
    assert sheet(people[0], circle, "?season=1") == after
    assert "Goodbye" not in people[0].get(circle).text


def test_no_name_becomes_a_formula(site):
    circle, [aki] = circle_of(site, 1, hands_up=True)
    for name in ("=1+1", "＠SUM(A1)", '-2,"x"'):
        site.person(name).post(f"{circle}/join")
        site.person(name).post(f"{circle}/ready")
    everyone_leaves(site, aki.post(f"{circle}/deal", game=HIGH).location)
    assert sorted(name[0] for name in points(aki, circle)) == [*"'''A"]
