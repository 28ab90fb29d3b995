"""From the front page to a game, with a name alone."""

import pytest

from tests.support.games import HIGH, PSYCHIC
from tests.support.site import quick_soup, soup, text_of

WAYS = ["/tables/new", f"/learn/{HIGH}", f"/play/{PSYCHIC}"]


@pytest.mark.parametrize("address", WAYS)
def test_a_name_makes_an_account_and_a_table_once(site, address):
    mio = site.stranger("Mio")
    hidden, cookies = mio.form_with(address, "#username"), mio.cookies
    table = mio.post(address, username="Mio", **hidden).location
    assert site.info(table).maker_id == mio.identify().id
    assert mio.post(address, username="Mio", **hidden).location == table
    mio.cookies = cookies
    assert mio.post(address, username="Mio", **hidden).location == table
    assert site.sql("SELECT name, password_hash FROM users") == [("Mio", "")]
    assert site.sql("SELECT count(*) FROM tables") == [(1,)]


@pytest.mark.parametrize("fields", [{"username": "ａｋｉ"}, {"username": "Mio", "seats": "9"}])
def test_a_refusal_makes_neither_and_keeps_what_was_typed(site, aki, fields):
    refused = site.stranger().post("/tables/new", game=HIGH, pace="3d", **fields)
    page = soup(refused)
    assert (refused.status_code, page.select_one("#username")["value"]) == (422, fields["username"])
    assert {HIGH, "3d"} <= {one["value"] for one in page.select("[checked]")}
    assert site.sql("SELECT (SELECT count(*) FROM users), count(*) FROM tables") == [(1, 0)]


@pytest.mark.parametrize("address", WAYS)
@pytest.mark.parametrize(
    "settings_for_site", [{"registration": "invitation"}, {"registration": "closed"}]
)
def test_the_hosts_setting_applies_and_the_front_page_offers_only_what_works(site, address):
    visitor = site.stranger()
    assert visitor.get(address).location.startswith("/login")
    assert visitor.post(address, username="Mio").status_code == 403
    assert site.sql("SELECT * FROM users") == []
    links = [one.attrs["href"] for one in quick_soup(visitor.get("/")).css("main a")]
    assert {visitor.get(link, follow_redirects=True).status_code for link in links} == {200}
    assert not [link for link in links if link.startswith(("/learn", "/play", "/tables"))]


def test_the_form_offers_five_seats_now_and_a_script_still_gets_three_over_days(site, aki):
    form = quick_soup(aki.get("/tables/new"))
    chosen = {one.attrs["name"]: one.attrs["value"] for one in form.css("main [checked]")}
    assert (chosen["seats"], chosen["pace"]) == ("5", "90s")
    info = site.info(aki.open_table())
    assert (info.seat_count, info.pace) == (3, 3 * 86_400)


def test_the_red_button_invites_and_then_starts_and_two_friends_are_offered_a_bot(site, aki):
    table, red = aki.open_table(seats=5), []
    for name in ("Ben", "Chie", None):
        red += [one.text().strip() for one in quick_soup(aki.get(table)).css("main .primary")]
        if name:
            site.guest(name, table)
    assert red == ["Invite friends", "Invite friends", "Start with these 3"]
    aki.post(f"{table}/start", with_bots="on")
    assert (site.info(table).seat_count, site.info(table).people) == (3, 3)
    pair = aki.open_table(seats=5)
    site.person("Ben").post(f"{pair}/join")
    assert text_of(aki.get(pair), "#start") == "Add a bot and start"
    aki.post(f"{pair}/start", with_bots="on")
    assert (site.info(pair).status, site.info(pair).seat_count) == ("playing", 3)


def test_only_a_first_game_gets_tips_and_they_can_be_put_away(site, aki):
    def tips_at(table):
        site.run_bots()
        return bool(quick_soup(aki.get(table)).css(".help[open]"))

    first, other_game = aki.post(f"/play/{HIGH}").location, aki.post(f"/play/{PSYCHIC}").location
    assert tips_at(first)
    aki.move(first, "draw")
    assert tips_at(first)
    assert not tips_at(aki.post(f"/play/{HIGH}").location)
    assert tips_at(other_game)
    aki.press(other_game, "no-tips")
    assert not tips_at(other_game)


def test_an_option_that_was_left_on_automatic_follows_the_pace_also_in_a_rematch(site, aki, ben):
    def aid(table):
        return "Memory aid On" in text_of(aki.get(table), "#table")

    table, chosen = (aki.open_table(HIGH, pace="3d", memory_aid=one) for one in ("", "true"))
    for one in (table, chosen):
        assert aid(one)
        aki.post(f"{one}/settings", pace="90s", **aki.form_with(f"{one}/settings", "main .primary"))
    assert (aid(table), aid(chosen)) == (False, True)
    ben.post(f"{table}/join")
    aki.post(f"{table}/start", with_bots="on")
    for player in (aki, ben):
        player.post(f"{table}/abandon", agree="true", sure="on")
    rematch = aki.post(f"{table}/rematch", pace="1d").location
    assert aid(rematch)
    assert text_of(ben.get(table), "#rematch-offer") == "Aki offers a rematch."
    aki.post(f"{rematch}/settings", game=PSYCHIC)
    assert text_of(ben.get(table), "#rematch-offer").endswith("This time it is Psychic Academy.")
    assert text_of(ben.get(table), "#result .primary") == "Go to the rematch"


def test_a_browser_that_posts_a_refused_form_to_its_page_gets_the_page(site, aki):
    table = aki.open_table()
    assert aki.post(table, {"Accept": "text/html,*/*"}).location == table
    assert aki.post(table).status_code == 405


def test_standings_by_rating_say_why_they_are_empty(aki):
    assert "five such games" in text_of(aki.get("/standings?sort=rating"), ".empty")
