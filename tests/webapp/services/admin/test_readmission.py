"""Getting back into an account with a host's help, by a code or by a link."""

from contextlib import closing

import pytest

from tests.support.circles import circle_of
from tests.support.games import HIGH, example
from tests.support.programs import Program
from tests.support.push_service import Subscriber
from tests.support.races import at_once
from tests.support.site import DAY, HTMX, PASSWORD, Harness, fields_around, soup, text_of
from webapp.presenters import messages
from webapp.services.admin import hosts, readmission, tidying
from webapp.services.notices import dispatch

pytestmark = pytest.mark.both_databases(thorough=True)


def code_for(browser, name):
    page = browser.get(browser.post("/back-in", username=name).location)
    return soup(page).select_one("#code")["value"]


def link_for(host, user_id):
    page = host.get(host.post(f"/host/players/{user_id}/link").location)
    return soup(page).select_one("#link")["value"].removeprefix("https://cards.example")


@pytest.mark.both_databases
@pytest.mark.parametrize("place", ["circle", "waiting", "running"])
def test_a_taken_name_leads_to_a_code_that_signs_that_browser_in(site, aki, place):
    host, page = site.host(), circle_of(site, 1)[0] if place == "circle" else aki.open_table()
    mio, browser = site.guest("Mio", page), site.stranger()
    if place == "running":
        aki.post(f"{page}/fill")
    refused = browser.post(f"{page}/join", username="ｍｉｏ")
    assert "That name is taken" in text_of(refused, ".error")
    assert "host is Hana" in text_of(refused, "#is-that-you")
    waiting = browser.post("/back-in", **fields_around(refused, "#is-that-you button")).location
    shown = soup(browser.get(waiting))
    code, poll = shown.select_one("#code")["value"], shown.select_one("#waiting")["hx-get"]
    assert code not in host.get("/host").text
    assert (browser.get(poll).status_code, browser.identify().id) == (204, None)

    typed = f" {code[:3]} {code[3:]}".translate(str.maketrans("0123456789", "０１２３４５６７８９"))
    question = host.post("/host/code", code=typed)
    assert "as Mio" in text_of(question, "#question-text")
    assert browser.identify().id is None
    host.post("/host/code", **fields_around(question, "main .primary"))
    assert browser.get(poll, headers=HTMX).headers["HX-Redirect"] == waiting
    assert browser.get(waiting).location == page
    assert browser.identify().id == mio.identify().id
    assert "No request has that code" in text_of(host.post("/host/code", code=code), ".error")
    assert len(site.sql("SELECT * FROM users")) == 3


@pytest.mark.parametrize("way", ["code", "link", "command"])
@pytest.mark.parametrize("settings_for_site", [{"push_hosts": "http://127.0.0.1:1"}])
def test_each_use_is_listed_sent_and_shown_at_the_tables(site, way):
    host, (table, (aki, rival, *_)) = site.host(), site.sit_down(example("high-4", 2))
    aki.post("/account/push", endpoint="http://127.0.0.1:1/a", **Subscriber().keys)
    site.sql("UPDATE users SET webhook = 'never sent', muted = 'turn' WHERE id = ?", aki.id)
    poll, thief = rival.poll_address(table), site.stranger()
    if way == "code":
        host.post("/host/code", code=code_for(thief, aki.name), sure="on")
    else:
        thief.post(link_for(host, aki.id) if way == "link" else site.link_back_in(aki.name))
    assert "let in by the host" in text_of(aki.get("/account"), "#sign-ins")
    # Whoever got in cannot hush it up.
    thief.post("/account/sign-out-others")
    thief.setting("webhook", remove="on")

    by = "" if way == "command" else ", Hana,"
    for page in (rival.get(poll, headers=HTMX), thief.get(table), site.stranger().get(table)):
        assert f"The site's host{by} let a browser in as {aki.name}" in text_of(page, "#let-ins")
    assert f"let in as {aki.name}" in text_of(host.get("/host/log"), "#deeds li")
    for channel in ("webhook", "push"):
        batches = iter(lambda channel=channel: dispatch.claim(site.site, channel), None)
        sent = [messages.compose(site.titles, one, str).subject for one in batches if one.items]
        assert "The site's host has let someone into your Fusefuda account" in sent


def test_for_a_week_the_home_page_and_each_new_table_tell_of_a_use(site, aki, ben):
    site.stranger().post(link_for(site.host(), aki.id))
    for wait, lines in ((7 * DAY - 1, 1), (1, 0)):
        site.clock.now += wait
        table = ben.open_table()
        for action in ("join", "leave", "join"):
            aki.post(f"{table}/{action}")
        assert len(soup(ben.get(table)).select("#let-ins p")) == lines
        assert len(soup(aki.get("/")).select("#let-in")) == lines


@pytest.mark.parametrize("becomes", ["host", "blocked", "deleted"])
def test_a_link_or_a_code_never_opens_an_account_that_it_no_longer_may(site, aki, becomes):
    host, browser = site.host(), site.stranger()
    link, code = link_for(host, aki.id), code_for(browser, "Aki")
    if becomes == "deleted":
        aki.post("/account/delete", password=PASSWORD)
    else:
        (site.host if becomes == "host" else site.block)("Aki")
    assert host.post("/host/code", code=code, sure="on").status_code == 422
    assert site.stranger().post(link).status_code in (403, 404)
    assert host.post(f"/host/players/{aki.id}/link").status_code in (403, 404)
    assert not site.sql("SELECT * FROM sign_ins WHERE was_let_in")


def test_no_program_is_opened_and_its_tables_are_told_of_its_owner(site, aki, ben):
    host, program, table = site.host(), Program(site, aki), ben.open_table()
    program.join(table)
    for name in ("Robo", "Hana"):
        assert "No code opens" in text_of(site.stranger().post("/back-in", username=name), ".error")
    assert host.post(f"/host/players/{program.id}/link").status_code == 403
    site.stranger().post(link_for(host, aki.id))
    assert "as Aki" in text_of(ben.get(table), "#let-ins")


def test_a_link_ends_with_its_hour_its_use_or_its_makers_power(site, aki):
    host = site.host()
    link = link_for(host, aki.id)
    assert link == link_for(host, aki.id)
    assert link not in site.host("Other").get(f"/host/players/{aki.id}").text
    site.clock.now += 3601
    assert site.stranger().post(link).status_code == 404
    link, browsers = link_for(host, aki.id), [site.stranger(), site.stranger()]
    assert sorted(at_once(*(lambda one=one: one.post(link).status_code for one in browsers))) == [
        303,
        404,
    ]
    link = link_for(host, aki.id)
    hosts.dismiss(site.site, host.id)
    assert site.stranger().post(link).status_code == 404


def test_a_code_is_no_link_and_a_links_code_is_no_code(site, aki):
    host, code = site.host(), code_for(site.stranger(), "Aki")
    assert site.stranger().post(f"/back-in/{code}").status_code == 404
    stored = link_for(host, aki.id).removeprefix("/back-in/").partition(".")[0]
    assert site.stranger().post(f"/back-in/{stored}").status_code == 404
    assert host.post("/host/code", code=stored, sure="on").status_code == 422


def test_someone_who_was_let_in_can_replace_a_forgotten_password_that_day(site, aki):
    host, browser = site.host(), site.stranger("Aki's new phone")
    host.post("/host/code", code=code_for(browser, "Aki"), sure="on")
    assert not soup(aki.get("/account")).select("#reset-link")
    site.clock.now += DAY
    assert not soup(browser.get("/account")).select("#reset-link")
    site.clock.now -= 60
    link = soup(browser.get("/account")).select_one("#reset-link")["href"]
    browser.post(link, new_password="a new password")
    assert site.stranger("Aki").enter("/login", "a new password").status_code == 303


def test_requests_are_one_for_a_browser_limited_and_expire(site, aki, ben):
    host, browser = site.host(), site.stranger()
    assert "no account named" in text_of(browser.post("/back-in", username="Akii"), ".error")
    first = code_for(browser, "Ben")
    assert code_for(browser, "Aki") == code_for(browser, "aki") != first
    assert host.post("/host/code", code=first, sure="on").status_code == 422
    codes = [code_for(site.stranger(), "Aki") for _ in range(readmission.MOST_REQUESTS - 1)]
    assert site.stranger().post("/back-in", username="Aki").status_code == 429
    site.clock.now += DAY + 1
    assert host.post("/host/code", code=codes[0], sure="on").status_code == 422
    tidying.remove_expired(site.site)
    assert not site.sql("SELECT * FROM readmissions")


def test_one_address_cannot_ask_without_end(tmp_path):
    with closing(Harness(tmp_path, rate_limits="on")) as site:
        answers = [site.stranger().post("/back-in", username="?").status_code for _ in range(31)]
    assert answers == [422] * 30 + [429]


def test_a_second_account_with_no_password_is_given_up_only_after_a_question(site, aki):
    second = site.guest("Aki2", aki.open_table(HIGH))
    refused = second.post("/back-in", username="Aki")
    assert "signed in as Aki2" in text_of(refused, "#replacing")
    assert second.identify().id
    second.post("/back-in", username="Aki", **fields_around(refused, "main .primary"))
    assert soup(second.get("/back-in")).select("#code")


def test_a_request_is_withdrawn_when_its_browser_signs_in_by_itself(site, aki):
    browser = site.stranger("Aki")
    code_for(browser, "Aki")
    browser.enter("/login")
    assert not site.sql("SELECT * FROM readmissions")
