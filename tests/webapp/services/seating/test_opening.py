"""A table's name, and how long its game is said to take."""

import pytest

from tests.support.games import HIGH, PSYCHIC
from tests.support.site import soup, text_of

NAME = '<b>Friday</b> "金曜" %(game)s'


def test_a_name_is_text_in_the_title_the_heading_and_the_lists(aki):
    table = aki.open_table(name=f"  {NAME}\n", listed="true")
    page = aki.get(table)
    assert text_of(page, "title").startswith(f"{NAME} · Psychic Academy")
    assert (text_of(page, "h1 bdi"), text_of(aki.get("/"), ".listings strong")) == (NAME, NAME)
    assert "<b>Friday" not in page.text


def test_too_long_a_name_is_refused_and_kept(aki):
    response = aki.post("/tables/new", name="あ" * 81)
    assert (response.status_code, "80" in text_of(response, "#name-error")) == (422, True)
    assert soup(response).select_one("#name")["value"] == "あ" * 81


@pytest.mark.parametrize(
    ("query", "estimate"),
    [
        (f"game={PSYCHIC}&seats=4&pace=1d", "The game takes about a week."),
        (f"game={PSYCHIC}&seats=5&length=long&pace=3d", "about a week."),
        (f"game={HIGH}&seats=5&bots=1&pace=7d", "about 2 days."),
        (f"game={HIGH}&seats=4&rounds=5&pace=90s", "about 40 minutes."),
        (f"game={PSYCHIC}&seats=4&pace=5m", "about 2 hours."),
    ],
)
def test_the_form_says_how_long_the_game_will_take(aki, query, estimate):
    assert estimate in text_of(aki.get(f"/tables/new?{query}"), "#length")
    assert estimate in aki.get(f"/tables/length?{query}").text


@pytest.mark.parametrize("query", ["bots=2", "seats=9", "game=chess"])
def test_there_is_no_estimate_alone_or_for_a_table_that_cannot_be(aki, query):
    assert aki.get(f"/tables/length?{query}").text.strip() == ""


def test_automatic_against_bots_gives_the_odds_panel_and_the_aid_that_it_needs(site, aki):
    form = soup(aki.get("/tables/new?game=high-high-high&seats=4&bots=3"))
    table = aki.open_table(**{one["name"]: one["value"] for one in form.select("[checked]")})
    assert soup(aki.get(table)).select("#odds")
    assert "Memory aid On" in text_of(aki.get(table), ".facts")
