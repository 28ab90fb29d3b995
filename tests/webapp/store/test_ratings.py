import pytest

from tests.support.circles import dealt, everyone_leaves, tables_of
from tests.support.games import HIGH, example
from tests.support.site import soup, text_of
from webapp.services.admin import tidying

pytestmark = pytest.mark.both_databases

RATINGS = "SELECT user_id, game, games, mu, sigma FROM ratings ORDER BY 1, 2"


def test_joint_winners_gain_alike_and_a_game_with_a_bot_moves_nothing(site):
    table, players = site.sit_down(example("high-shared-win-4"))
    rated = site.sql(RATINGS)
    means = {user_id: mu for user_id, _, _, mu, _ in rated}
    by_rank = sorted((one.place, -means[one.user_id]) for one in site.info(table).sitters)
    assert by_rank[0] == pytest.approx(by_rank[1])
    assert -by_rank[1][1] > 25 > -by_rank[3][1]
    assert by_rank[1][1] < by_rank[2][1] <= by_rank[3][1]
    other = players[0].open_table(HIGH, bots=1)
    players[1].post(f"{other}/join")
    everyone_leaves(site, other)
    assert site.sql(RATINGS) == rated


def test_five_games_rank_a_player_and_a_rebuild_gives_the_same_figures(site):
    circle, people = dealt(site, 3, games=5, at_once="true")
    zoe, tables = site.person("Zoe"), tables_of(people[0], circle)
    # All end in the same second, and in no order of their ids.
    for table in tables[::-1]:
        assert not soup(zoe.get("/standings?sort=rating")).select("tbody tr")
        everyone_leaves(site, table)
    rows = soup(zoe.get("/standings?sort=rating")).select("tbody tr")
    shown = [int(row.select("td")[-1].text) for row in rows]
    assert shown == sorted(round(500 + 40 * row[3]) for row in site.sql(RATINGS))[::-1]
    profile = zoe.get(f"/players/{people[0].id}")
    assert len(soup(profile).select("#ratings tbody tr")) == 5
    assert "±" in text_of(profile, "#ratings h3")
    assert not soup(profile).select("#ratings :is(a, time), main [href^='/t/']")

    before = site.sql(RATINGS), profile.data
    site.sql("UPDATE ratings SET mu = 0")
    assert tidying.rate_again(site.site) == 5
    assert (site.sql(RATINGS), zoe.get(f"/players/{people[0].id}").data) == before
