from functools import partial
from urllib.parse import urlsplit

import pytest

from tests.support.races import at_once
from tests.support.site import PASSWORD, soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


def link_of(visitor, password=PASSWORD):
    page = soup(visitor.get(visitor.post("/account/device", password=password).location))
    assert page.select(".qr svg")
    return urlsplit(page.select_one("#device-link")["value"]).path


def who(visitor):
    page = visitor.get("/account")
    return text_of(page, "h1") if page.status_code == 200 else None


@pytest.fixture
def mio(site, aki):
    visitor = site.stranger("Mio")
    visitor.post(f"{aki.open_table()}/join", username="Mio")
    return visitor


def test_a_link_asks_first_and_signs_in_one_other_browser(site, mio):
    link, phone, late = link_of(mio, password=""), site.stranger(), site.stranger()
    assert (text_of(phone.get(link), "h1"), who(phone)) == ("Continue as Mio", None)
    assert [one.post(link).status_code for one in (phone, late)] == [303, 404]
    assert [who(one) for one in (mio, phone, late)] == ["Mio", "Mio", None]


def test_of_two_browsers_at_once_one_gets_in(site, aki):
    link = link_of(aki)
    answers = at_once(*(partial(site.stranger().post, link) for _ in range(2)))
    assert sorted(answer.status_code for answer in answers) == [303, 404]


@pytest.mark.parametrize("password", ["", "wrong password"])
def test_making_a_link_needs_the_password(site, aki, password):
    response = aki.post("/account/device", password=password)
    assert (response.status_code, bool(text_of(response, "#password-error"))) == (422, True)
    assert site.sql("SELECT * FROM device_links") == []


@pytest.mark.parametrize("how", ["ten minutes", "sign out", "from elsewhere", "a new link"])
def test_an_unused_link_ends(site, aki, how):
    link, laptop = link_of(aki), site.stranger("Aki")
    laptop.enter("/login")
    site.wait(599)
    assert site.stranger().get(link).status_code == 200
    {
        "ten minutes": lambda: site.wait(2),
        "sign out": lambda: aki.post("/logout"),
        "from elsewhere": lambda: laptop.post("/account/sign-out-others"),
        "a new link": lambda: link_of(aki),
    }[how]()
    assert site.stranger().post(link).status_code == 404


def test_a_link_warns_before_it_replaces_a_sign_in_with_no_password(aki, ben, mio):
    link = link_of(aki)
    assert not soup(ben.get(link)).select("#replacing")
    assert ("Mio" in text_of(mio.post(link), "#replacing"), who(mio)) == (True, "Mio")
    mio.post(link, **mio.form_with(link, "main button"))
    assert who(mio) == "Aki"


def test_opening_my_own_link_does_not_spend_it(site, aki):
    link = link_of(aki)
    assert "already signed in" in text_of(aki.post(link), "main")
    assert site.stranger().post(link).status_code == 303


def test_a_copy_of_the_database_does_not_give_the_link(site, aki):
    link_of(aki)
    [(code,)] = site.sql("SELECT code FROM device_links")
    assert site.stranger().post(f"/device/{code}").status_code == 404
