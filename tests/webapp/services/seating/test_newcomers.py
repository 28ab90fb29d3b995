"""Taking a seat by name alone, and the account that this makes."""

from functools import partial

import pytest

from tests.support.games import HIGH
from tests.support.races import at_once
from tests.support.site import HTMX, PASSWORD, soup, text_of
from webapp.services.accounts import registration

pytestmark = pytest.mark.both_databases(thorough=True)


def join(site, table, name="Mio", **fields):
    visitor = site.stranger(name)
    return visitor, visitor.post(f"{table}/join", username=name, **fields)


def host(site):
    """Someone who registered before the setting was made."""
    registration.register(site.site, registration.Applicant("Aki", PASSWORD))
    aki = site.stranger("Aki")
    aki.enter("/login")
    return aki


def names(site, table):
    return [sitter.name for sitter in site.info(table).sitters]


def test_a_name_is_enough_and_the_newcomer_is_told_where_the_account_lives(site, aki):
    table, mio = aki.open_table(), site.stranger()
    response = mio.press(table, "join", username=" Mio ", password="")
    assert (response.status_code, response.location) == (303, table)
    assert "lives in this browser" in text_of(mio.get(table), "#waiting-room")
    assert (names(site, table), text_of(mio.get("/account"), "h1")) == (["Aki", "Mio"], "Mio")


@pytest.mark.parametrize("password", ["", " ", PASSWORD])
def test_nothing_signs_in_an_account_that_has_no_password(site, aki, password):
    join(site, aki.open_table())
    assert site.stranger("Mio").enter("/login", password).status_code == 422


def test_a_password_can_be_given_at_once_or_later(site, aki):
    table = aki.open_table(seats=4)
    join(site, table, password=PASSWORD)
    later, _ = join(site, table, "Ren")
    assert later.post("/account/password", new_password=PASSWORD).status_code == 303
    assert later.post("/account/password", new_password="no current one").status_code == 422
    assert [site.stranger(name).enter("/login").status_code for name in ("Mio", "Ren")] == [303] * 2


@pytest.mark.parametrize(
    ("fields", "beside"),
    [
        ({"username": "ＡＫＩ"}, "username"),
        ({"username": " "}, "username"),
        ({"username": "x" * 41}, "username"),
        ({"username": "Mio", "password": "short"}, "password"),
    ],
)
def test_a_refusal_is_beside_its_field_keeps_the_name_and_leaves_nothing(site, aki, fields, beside):
    table = aki.open_table()
    before = site.everything_stored()
    response = site.stranger().press(table, "join", **fields)
    assert (response.status_code, bool(text_of(response, f"#{beside}-error"))) == (422, True)
    assert soup(response).select_one("#username")["value"] == fields["username"]
    assert site.everything_stored() == before


@pytest.mark.parametrize("headers", [None, HTMX])
def test_a_table_that_filled_meanwhile_makes_no_account(site, aki, headers):
    table = aki.open_table(bots=2)
    before = site.everything_stored()
    response = site.stranger().post(f"{table}/join", headers, username="Mio")
    assert (response.status_code, "no seat" in text_of(response, "#username-error")) == (409, True)
    assert soup(response).select_one("#username")["value"] == "Mio"
    assert site.everything_stored() == before


def test_of_two_who_want_the_last_seat_one_gets_an_account(site, aki):
    table = aki.open_table(bots=1)
    posts = [partial(site.stranger(n).post, f"{table}/join", username=n) for n in ("Mio", "Ren")]
    assert sorted(answer.status_code for answer in at_once(*posts)) == [303, 409]
    assert site.sql("SELECT count(*) FROM users") == [(2,)]


def test_a_form_whose_answer_was_lost_can_be_sent_again_from_that_browser_alone(site, aki):
    table = aki.open_table(bots=1)
    join(site, table)
    again, response = join(site, table)
    assert (response.status_code, text_of(again.get("/account"), "h1")) == (303, "Mio")
    assert site.stranger("other").post(f"{table}/join", username="Mio").status_code == 409


@pytest.mark.parametrize("settings_for_site", [{}, {"registration": "invitation"}])
def test_a_link_admits_thirty_accounts_however_many_come_and_go(site):
    table = host(site).open_table()
    for number in range(30):
        assert site.guest(f"Guest {number}", table).post(f"{table}/leave").status_code == 303
    assert join(site, table)[1].status_code == 403
    assert "let in 30 new players" in text_of(site.stranger().get(table), "#newcomer")


@pytest.mark.parametrize(
    ("settings_for_site", "listed", "status"),
    [
        ({"registration": "closed"}, "false", 403),
        ({"registration": "invitation"}, "true", 403),
        ({"registration": "invitation"}, "false", 303),
        ({"registration": "open"}, "true", 303),
    ],
)
def test_the_hosts_setting_applies(site, listed, status):
    table = host(site).open_table(listed=listed)
    assert bool(soup(site.stranger().get(table)).select("#username")) == (status == 303)
    assert join(site, table)[1].status_code == status


def test_signing_out_with_no_password_warns_first(site, aki):
    mio, _ = join(site, aki.open_table())
    assert "could not sign in again" in text_of(mio.post("/logout"), "main")
    assert mio.get("/account").status_code == 200
    assert mio.post("/logout", sure="on").status_code == 303
    assert mio.get("/account").status_code == 303


def test_after_a_game_the_newcomer_is_invited_to_keep_the_account(site, aki):
    table = aki.open_table(HIGH, bots=1)
    mio, _ = join(site, table)
    while site.info(table).is_active:
        for player in (aki, mio):
            site.run_bots()
            if player.legal(table):
                player.move(table, "leave")
    assert [len(soup(one.get(table)).select("#keep-account")) for one in (mio, aki)] == [1, 0]
    mio.post("/account/password", new_password=PASSWORD)
    assert not soup(mio.get(table)).select("#keep-account")


def test_the_sign_in_page_says_how_to_get_back_in_with_no_mail(site):
    ways = text_of(site.stranger().get("/login"), "#way-back")
    assert ("another device" in ways, "whoever runs" in ways, "email" in ways) == (1, 1, 0)
