"""Games that were played with real cards, void games, and the three ways to rank."""

import pytest
from werkzeug.datastructures import MultiDict

from tests.support.circles import circle_of, dealt, enter, everyone_leaves, tables_of
from tests.support.games import HIGH
from tests.support.races import at_once
from tests.support.site import PASSWORD, fields_around, soup, text_of
from tests.webapp.services.circles.test_standings import points, sheet

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.mark.both_databases
def test_an_entered_game_counts_once_in_the_circle_alone_and_its_players_are_told(site):
    circle, (aki, ben, chie, dara) = circle_of(site, 4)
    site.sql("UPDATE users SET webhook = 'never sent'")
    form = ben.form_with(f"{circle}/result", "#enter button")
    fields = {"member": [chie.id, "", ben.id, dara.id, ""], "place": ["１", 2, 3, 1, 5]}
    at_once(*[lambda: ben.post(f"{circle}/result", game=HIGH, **form, **fields)] * 2)
    assert points(aki, circle) == {"ちえ": 9, "Dara": 9, "Ben": 0}
    assert "Entered by Ben" in text_of(aki.get(circle), "#entered")
    assert site.sql("SELECT user_id FROM outbox ORDER BY 1") == [(chie.id,), (dara.id,)]
    assert site.sql("SELECT * FROM ratings") == site.sql("SELECT * FROM tallies") == []
    ben.post("/account/delete", password=PASSWORD)
    assert "Entered by Former player" in text_of(aki.get(f"{circle}/results"), "#results")


@pytest.mark.parametrize(
    ("members", "places", "cause"),
    [
        ((1, 2), (1, 2), "3 to 5 players"),
        ((1, 2, 3, 4, 5, 6), range(1, 7), "3 to 5 players"),
        ((1, 2, 1), (1, 2, 3), "Aki is there twice"),
        ((1, 2, 7), (1, 2, 3), "Choose members"),
        ((1, 2, "x"), (1, 2, 3), "Choose members"),
        *(
            ((1, 2, 3), places, "Places start at 1")
            for places in ((1, 1, 2), (2, 3, 4), (1, 2), (0, 1, 2))
        ),
    ],
)
def test_a_bad_result_gets_one_sentence_and_keeps_what_was_chosen(site, members, places, cause):
    circle, (aki, *_) = circle_of(site, 6)
    site.person("Zoe")
    answer = aki.post(f"{circle}/result", game=HIGH, member=[*members], place=[*places])
    page = soup(answer)
    [error] = page.select(".error")
    assert (answer.status_code, cause in error.text, sheet(aki, circle)) == (422, True, [])
    kept = [one["value"] for one in page.select("[name=member] [selected]")]
    assert kept[:2] == ["1", "2"]
    assert page.select("[name=place]")[1].select_one("[selected]").text == str(places[1])
    assert page.select_one("[name=game][checked]")["value"] == HIGH


@pytest.mark.parametrize("second", [0, 1], ids=["after Back", "by another"])
def test_whoever_enters_the_same_game_again_is_asked(site, second):
    circle, people = circle_of(site, 3)
    enter(people[0], circle, people)
    question = enter(people[second], circle, people[::-1], (3, 2, 1))
    assert text_of(question, "#question-text").startswith("Aki has just entered the same")
    hidden = [(one["name"], one["value"]) for one in soup(question).select("main [type=hidden]")]
    people[second].client.post(f"{circle}/result", data=MultiDict(hidden))
    assert points(people[0], circle) == {"Aki": 24, "Ben": 12, "ちえ": 0}


def test_the_author_or_the_organiser_voids_and_the_organiser_has_the_last_word(site):
    circle, people = circle_of(site, 3)
    aki, ben, chie = people
    enter(ben, circle, people)
    void = ben.form_with(circle, "#entered button")
    del void["csrf_token"]
    back = void | {"void": "false"}
    assert not soup(chie.get(circle)).select("#entered button")
    for person, form, status, counts in (
        (chie, void, 403, True),
        (ben, void, 303, False),
        (ben, void, 303, False),
        (ben, back, 303, True),
        (aki, void, 303, False),
        (ben, back, 403, False),
        (aki, back, 303, True),
    ):
        assert person.post(f"{circle}/void", **form).status_code == status
        assert bool(sheet(aki, circle)) == counts
    assert (
        text_of(chie.get(f"{circle}/log"), "#deeds p") == "Aki put back a game of Aki, Ben, ちえ."
    )
    aki.post(f"{circle}/season", name="Winter")
    assert ben.post(f"{circle}/void", **void).status_code == 403
    assert "champion may change" in text_of(aki.post(f"{circle}/void", **void), "#question-text")
    assert not soup(aki.get(circle)).select("#entered")
    other = ben.post("/circles/new", name="Ben's").location
    assert ben.post(f"{other}/void", **void).status_code == 409


def test_a_void_game_of_the_site_keeps_its_rating(site):
    circle, (aki, ben, _) = dealt(site, 3)
    everyone_leaves(site, *tables_of(aki, circle))
    rated = site.sql("SELECT * FROM ratings")
    aki.post(f"{circle}/void", **fields_around(aki.get(f"{circle}/results"), "#results button"))
    assert (sheet(ben, circle), site.sql("SELECT * FROM ratings")) == ([], rated)
    assert text_of(ben.get(circle), "#results .tag") == "void"


@pytest.fixture
def season(site):
    """Aki has 12, 6, 6 and 0. Ben has 12 and 6, ちえ 12, 6, 0 and 0, and Dara 12, 0, 6 and 0."""
    circle, (aki, ben, chie, dara, emile) = circle_of(site, 5)
    for order in (
        (aki, ben, chie),
        (ben, aki, dara),
        (chie, dara, aki),
        (dara, aki, chie),
        (emile, chie, dara),
    ):
        enter(aki, circle, order)
    return circle, aki


@pytest.mark.parametrize(
    ("rule", "count", "expected", "said"),
    [
        ("total", "", "1 Aki 24, 2 Ben 18, 2 Dara 18, 2 ちえ 18, 5 Émile 12", "share a rank"),
        ("average", 2, "1 Ben 18, 2 Aki 24, 3 Dara 18, 3 ちえ 18,  Émile 12", "at least 2 games"),
        ("average", 5, " Émile 12,  Ben 18,  Aki 24,  Dara 18,  ちえ 18", "at least 5 games"),
        ("best", 2, "1 Ben 18, 1 Aki 18, 1 Dara 18, 1 ちえ 18, 5 Émile 12", "best 2 games"),
    ],
)
def test_a_season_keeps_the_rule_that_it_was_closed_with(season, rule, count, expected, said):
    circle, aki = season
    aki.post(f"{circle}/ranking", ranking=rule, count=count)
    assert said in text_of(aki.get(circle), "#rule")
    aki.post(f"{circle}/season", name="Winter")
    assert aki.post(f"{circle}/ranking", ranking="best", count=1, number=1).status_code == 409
    aki.post(f"{circle}/ranking", ranking="best", count=1, number=2)
    rows = sheet(aki, circle, "?season=1")
    assert ", ".join(f"{row['rank']} {row['name']} {row['points']}" for row in rows) == expected
    page = aki.get(f"{circle}/standings?season=1")
    champions = ", ".join(row["name"] for row in rows if row["rank"] == "1")
    assert (champions or "Nobody") in text_of(page, "#champion")
    assert said in text_of(page, "#rule")


@pytest.mark.parametrize(("rule", "winner"), [("average", "Ben"), ("best", "Aki")])
def test_a_tie_goes_to_more_games_or_to_more_wins(site, rule, winner):
    circle, (aki, ben, *others) = circle_of(site, 4)
    enter(aki, circle, (aki, *others), (2, 1, 3) if rule == "average" else (1, 2, 3))
    for _ in range(2):
        enter(aki, circle, (ben, *others), (2, 3, 1), sure="on")
    aki.post(f"{circle}/ranking", ranking=rule, count=1 + (rule == "best"))
    ranks = {row["name"]: int(row["rank"]) for row in sheet(aki, circle)}
    assert ranks[winner] == min(ranks["Aki"], ranks["Ben"]) < max(ranks["Aki"], ranks["Ben"])


@pytest.mark.parametrize(("rule", "count"), [("best", 0), ("average", "many"), ("luck", 3)])
def test_a_bad_rule_changes_nothing(season, rule, count):
    circle, aki = season
    answer = aki.post(f"{circle}/ranking", ranking=rule, count=count)
    assert len(soup(answer).select("#organise[open] #season[open] .error")) == 1
    assert "total points" in text_of(answer, "#rule")


def test_the_text_to_copy_has_short_lines_and_no_link(season):
    circle, aki = season
    aki.post(f"{circle}/ranking", ranking="average", count=2)
    assert soup(aki.get(f"{circle}/standings")).select_one("#standings-text").text.split("\n") == [
        "Fridays",
        "1. Ben: 9 (2 games)",
        "2. Aki: 6 (4 games)",
        "3. Dara: 4.5 (4 games)",
        "3. ちえ: 4.5 (4 games)",
        "– Émile: 12 (1 game)",
        "",
        "Ranked by average over at least 2 games; ties go to more games, or are shared.",
    ]
