import pytest

from tests.support.site import DAY, HTMX, PASSWORD, soup, text_of
from webapp.services.accounts import sign_ins

pytestmark = pytest.mark.both_databases(thorough=True)

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile Safari/604.1"
EDGE = "Mozilla/5.0 (Windows NT 10.0) Chrome/140.0.0.0 Safari/537.36 Edg/140.0.0.0"


def another_browser(site, agent=""):
    browser = site.stranger("Aki")
    browser.post("/login", {"User-Agent": agent}, username="Aki", password=PASSWORD)
    return browser


def copy_of(site, visitor):
    thief = site.stranger(visitor.name)
    thief.cookies = visitor.cookies
    return thief


def are_in(*visitors):
    return [visitor.get("/account").status_code == 200 for visitor in visitors]


def listed(visitor):
    return [row.b.text for row in soup(visitor.get("/account")).select("#sign-ins li")]


def test_signing_out_ends_that_sign_in_and_its_copies_and_no_other(site, aki):
    phone, copy = another_browser(site), copy_of(site, aki)
    assert are_in(copy) == [True]
    aki.post("/logout")
    assert are_in(aki, copy, phone) == [False, False, True]


def test_signing_in_again_replaces_the_browsers_sign_in(site, aki):
    copy = copy_of(site, aki)
    aki.enter("/login")
    assert (are_in(aki, copy), len(listed(aki))) == ([True, False], 1)


def test_the_account_page_lists_my_sign_ins_with_this_one_first(site, aki, ben):
    phone = another_browser(site, IPHONE)
    site.clock.now += 1
    another_browser(site, EDGE)
    assert listed(phone) == ["Safari · iPhone", "Edge · Windows", "Unknown browser"]
    assert "this one" in text_of(phone.get("/account"), "#sign-ins li")


def test_ending_the_others_keeps_this_one_and_ends_its_link_to_another_device(site, aki, ben):
    phone = another_browser(site)
    aki.post("/account/device", password=PASSWORD)
    link = soup(aki.get("/account/device")).select_one("#device-link")["value"]
    assert site.stranger().get(link).status_code == 200
    assert aki.post("/account/sign-out-others").status_code == 303
    assert are_in(aki, ben, phone) == [True, True, False]
    assert (len(listed(aki)), site.stranger().get(link).status_code) == (1, 404)


def test_use_renews_a_sign_in_and_its_cookie_and_disuse_ends_it(site, aki, monkeypatch):
    monkeypatch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda _: int(site.clock.now))
    aki.enter("/login")
    unused = another_browser(site)
    for _ in range(3):
        site.clock.now += 200 * DAY
        assert "Expires=" in aki.get("/").headers["Set-Cookie"]
        assert "Set-Cookie" not in aki.get("/").headers
    assert are_in(aki, unused) == [True, False]


def test_a_poll_neither_writes_nor_sets_a_cookie(site, aki, ben):
    table = aki.open_table()
    polls = [aki.poll_address(table), "/poll", "/turns"]
    ben.post(f"{table}/join")
    site.clock.now += 2 * DAY
    before = site.everything_stored()
    for answer in (aki.get(poll, headers=HTMX) for poll in polls):
        assert (answer.status_code, "Set-Cookie" in answer.headers) == (200, False)
    assert site.everything_stored() == before


def test_a_tab_whose_sign_in_was_ended_learns_of_it_at_its_next_poll(site, aki):
    table = aki.open_table()
    polls = [aki.poll_address(table), aki.poll_address("/", "#lists")]
    another_browser(site).post("/account/sign-out-others")
    for poll in polls:
        assert aki.get(poll, headers=HTMX).headers["HX-Redirect"].startswith("/login")


def test_past_the_limit_the_sign_in_unused_longest_ends(site, aki, monkeypatch):
    monkeypatch.setattr(sign_ins, "MOST_SIGN_INS", 2)
    site.clock.now += 1
    phone = another_browser(site)
    site.clock.now += DAY
    aki.get("/")
    assert are_in(another_browser(site), aki, phone) == [True, True, False]
