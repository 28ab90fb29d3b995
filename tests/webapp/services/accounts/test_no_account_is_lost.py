"""An account with no password is its cookie, and the site never costs anyone that."""

from contextlib import closing

import pytest

from tests.support.circles import circle_of
from tests.support.programs import Program
from tests.support.site import DAY, PASSWORD, Harness, fields_around, soup, text_of
from webapp.web.sign_in import cookie_name


def name_of(visitor):
    page = visitor.get("/account")
    return text_of(page, "h1") if page.status_code == 200 else None


def sitters(site, table):
    return [one.name for one in site.info(table).sitters]


@pytest.mark.parametrize("path", ["/logout", "/login", "/nowhere", "/email/unsubscribe/x"])
def test_a_form_from_another_site_is_answered_with_no_cookie(site, path):
    answer = site.app.test_client().post(path, data={"username": "Aki"})
    assert (answer.status_code >= 400, answer.headers.getlist("Set-Cookie")) == (True, [])


def test_only_signing_in_and_out_and_a_days_use_write_the_sign_ins_cookie(site, aki):
    table = aki.open_table()
    mio, name = site.guest("Mio", table), cookie_name(site.site)
    token = mio.cookies[name]
    mio.cookies = {name: token}
    answers = [mio.get(table), mio.post("/theme", theme="dark"), mio.get("/nowhere")]
    assert not any(name in str(answer.headers) for answer in answers)
    assert token not in str(site.everything_stored())
    site.clock.now += 2 * DAY
    assert f"{name}={token}" in str(mio.get("/").headers)
    assert name_of(mio) == "Mio"


def test_two_sites_on_one_host_leave_each_others_cookies_alone(site, aki, tmp_path):
    with closing(Harness(tmp_path / "other")) as other:
        other.sql("UPDATE site SET identity = 'another'")
        mio = other.stranger("Mio")
        mio.enter()
        assert mio.cookies.keys() & aki.cookies.keys() == {"fusefuda_forms_sent"}


@pytest.mark.parametrize("way", ["login", "register", "reset", "device"])
def test_a_form_from_before_i_took_a_seat_asks_as_a_fresh_page_does(site, aki, way):
    aki.post("/account/device", password=PASSWORD)
    path, typed = {
        "login": ("/login", {"username": "Aki", "password": PASSWORD}),
        "register": ("/register", {"username": "Zoe", "password": PASSWORD}),
        "reset": (site.link_back_in("Aki"), {"new_password": PASSWORD}),
        "device": (soup(aki.get("/account/device")).select_one("#device-link")["value"], {}),
    }[way]
    path, mio = path.removeprefix(site.settings.public_url), site.guest("Mio", aki.open_table())
    asked = mio.post(path, **typed)
    assert text_of(asked, "#replacing") == text_of(mio.get(path), "#replacing")
    assert (name_of(mio), len(site.sql("SELECT * FROM users"))) == ("Mio", 2)
    assert mio.post(path, **typed | fields_around(asked, "#replacing")).status_code == 303
    assert name_of(mio) == typed.get("username", "Aki")


def test_a_yes_about_one_guest_is_no_yes_about_another(site, aki):
    table = aki.open_table(seats=5)
    browser = site.guest("Mio", table)
    yes = fields_around(browser.post("/logout"), "main button")
    browser.post("/logout", **yes)
    browser.post(f"{table}/join", username="Nao")
    assert browser.post("/logout", **yes).status_code == 200
    assert name_of(browser) == "Nao"


@pytest.mark.both_databases
def test_a_seat_in_a_waiting_room_moves_to_the_account_that_i_sign_in_to(site, aki, ben):
    table, shared = ben.open_table(), aki.open_table()
    browser = site.guest("Mio", table)
    browser.post(f"{shared}/join")
    hosted = browser.open_table()
    browser.post("/login", username="Aki", password=PASSWORD, sure="on")
    browser.post(f"{table}/join")
    assert [sitters(site, one) for one in (table, shared, hosted)] == [
        ["Ben", "Aki"],
        ["Aki"],
        ["Aki"],
    ]
    assert site.info(hosted).maker_id == aki.id


def test_signing_out_for_good_frees_my_seat_my_hand_and_my_circle(site, aki):
    table = aki.open_table()
    mio = site.guest("Mio", table)
    circle = mio.post("/circles/new", name="Fridays").location
    aki.post(f"{circle}/join")
    mio.post(f"{circle}/ready")
    mio.post("/logout", sure="on")
    assert sitters(site, table) == ["Aki"]
    assert "Nobody has a hand up" in text_of(aki.get(circle), "#hands")
    assert site.sql("SELECT organiser_id FROM circles") == [(aki.id,)]


def test_my_seat_stays_while_another_device_can_reach_it(site, aki):
    table, phone = aki.open_table(), site.stranger()
    mio = site.guest("Mio", table)
    mio.post("/account/device")
    link = soup(mio.get("/account/device")).select_one("#device-link")["value"]
    phone.post(phone.post("/device", link=f"Here: {link} 。").location)
    mio.post("/logout", sure="on")
    assert (sitters(site, table), name_of(phone)) == (["Aki", "Mio"], "Mio")
    assert phone.post("/device", link="https://cards.example/t/abc").status_code == 422


def test_unblocking_lets_a_guest_back_in(site, aki):
    mio = site.guest("Mio", aki.open_table())
    site.block("Mio")
    assert name_of(mio) is None
    site.unblock("Mio")
    assert name_of(mio) == "Mio"


def test_a_guest_whose_answer_was_lost_gets_in_by_the_same_name_much_later(site, aki):
    table, browser = aki.open_table(), site.stranger()
    before = browser.cookies
    browser.post(f"{table}/join", username="Mio")
    browser.cookies, site.clock.now = before, site.clock.now + DAY
    assert browser.post(f"{table}/join", username="Mio").status_code == 303
    assert (name_of(browser), sitters(site, table)) == ("Mio", ["Aki", "Mio"])


def test_asking_at_two_circles_makes_one_account_and_signing_in_withdraws_both(site, monkeypatch):
    first, (aki,) = circle_of(site, 1)
    second = aki.post("/circles/new", name="Sundays").location
    monkeypatch.setitem(vars(site.settings), "registration", "invitation")
    mio, returning = site.stranger(), site.stranger()
    for circle, name in ((first, "Mio"), (second, "みお")):
        mio.post(f"{circle}/join", username=name)
    returning.post(f"{first}/join", username="Aki again")
    returning.post("/login", username="Aki", password=PASSWORD)
    for circle in (first, second):
        aki.press(circle, "admit")
    assert (name_of(mio), len(soup(mio.get("/")).select("#my-circles li"))) == ("Mio", 2)
    assert site.sql("SELECT * FROM applicants") == []


def test_a_programs_token_is_in_no_cookie_and_is_not_offered_again(site, aki, tmp_path):
    program = Program(site, aki)
    assert not any(program.token in value for value in aki.cookies.values())
    with closing(Harness(tmp_path, seed=2)) as other:
        elsewhere = other.stranger("Aki")
        elsewhere.cookies = aki.cookies
        elsewhere.post("/account/programs", program=program.id, wish="revoke", sure="on")
    page = aki.client.post(
        "/account/programs",
        data={"csrf_token": aki.token, "username": "Robo"},
        follow_redirects=True,
    )
    assert (soup(page).select("#token"), "no token" in text_of(page, "#programs")) == ([], True)


def test_a_blocked_guest_is_asked_before_another_account_takes_their_browser(site, aki):
    guest, table = site.guest("Mio", aki.open_table()), aki.open_table()
    site.block("Mio")
    assert "signed in as Mio" in text_of(guest.post(f"{table}/join", username="Mio2"))
    assert "signed in as Mio" in text_of(guest.get("/login"))
    site.unblock("Mio")
    assert (guest.get("/account").status_code, site.info(table).people) == (200, 1)
