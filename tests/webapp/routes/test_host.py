"""The host's pages: who gets them, what they show, and what they do."""

import re
from contextlib import closing
from random import Random

import pytest

from tests.contract.twins import fresh_site, one_moment, running_game, twin_of
from tests.support.circles import circle_of
from tests.support.games import ALL_TITLES, HIGH, PSYCHIC, example
from tests.support.programs import Program
from tests.support.site import DAY, PASSWORD, Harness, soup, text_of
from webapp.services.admin import hosts

pytestmark = pytest.mark.both_databases(thorough=True)


def routes_of(site, user_id):
    """Find the method and the address of every route of the host's."""
    return [
        (method, rule.build(dict.fromkeys(rule.arguments, user_id))[1])
        for rule in site.app.url_map.iter_rules()
        if rule.rule.startswith("/host") or rule.endpoint.startswith("host.")
        for method in sorted(rule.methods & {"GET", "POST"})
    ]


def deeds(host):
    return [one.p.text for one in soup(host.get("/host/log")).select("#deeds li")]


@pytest.mark.both_databases
def test_every_route_is_for_a_host_and_is_nothing_to_anyone_else(site, aki, ben):
    host, former, lost = site.host(), site.host("Former"), site.stranger()
    hosts.dismiss(site.site, former.id)
    table = ben.open_table(listed="true", name="Rude")
    aki.get(aki.post(f"{table}/report").location)
    lost.post("/back-in", username="Aki")
    [(code,)] = site.sql("SELECT code FROM readmissions")
    fields = {"code": code, "report": 1, "table": table[3:], "username": "Benny", "sure": "on"}
    program = {"Authorization": f"Bearer {Program(site, host).token}"}
    others = [(aki, {}), (former, {}), (site.stranger(), {}), (site.stranger(), program)]
    nothing, before = text_of(ben.get("/nowhere"), "main"), site.everything_stored()

    def attempt(visitor, headers, method, address):
        if method == "GET":
            return visitor.get(address, headers=headers)
        return visitor.post(address, headers, **fields)

    routes = routes_of(site, site.person("Aki").id)
    assert len(routes) >= 14
    for route in routes:
        for other in others:
            answer = attempt(*other, *route)
            assert (answer.status_code, text_of(answer, "main")) == (404, nothing), route
    assert site.everything_stored() == before
    for method, address in routes:
        assert attempt(host, {}, method, address).status_code == (200 if method == "GET" else 303)
    assert len(deeds(host)) == 3 + sum(method == "POST" for method, _ in routes)


@pytest.mark.parametrize("name", [HIGH, PSYCHIC])
def test_twin_games_give_equal_pages(name, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: type("Usage", (), {"free": 10**10}))
    title = ALL_TITLES[name]
    record, sent = running_game(title.game.rules, 3), []
    for game, secret in ((record, "star"), (twin_of(record, None, Random(3), False), "wave")):
        with one_moment(), fresh_site(title) as site:
            host, (table, players) = site.host(), site.sit_down(game, name="Rude")
            for message in ("Reported", f"I am a {secret}"):
                players[0].post(f"{table}/chat", message=message)
            players[0].post(f"{table}/notes", notes=secret)
            players[1].post(f"{table}/report", line=1)
            host.post(f"/host/players/{players[0].id}/link")
            pages = [at for method, at in routes_of(site, players[0].id) if method == "GET"]
            answers = [host.get(page) for page in (*pages, f"/host/tables?table={table}")]
            sent.append([(one.status, list(one.headers), one.data) for one in answers])
    assert sent[0] == sent[1]
    assert b"Reported" in sent[0][0][2]
    assert not any(table[3:].encode() in page for *_, page in sent[0][:-1])


@pytest.mark.parametrize("settings_for_site", [{"registration": "closed"}])
def test_a_fresh_sites_link_makes_one_host_who_has_a_password(site):
    link = hosts.first_link(site.site).removeprefix(site.settings.public_url)
    hana, late = site.stranger("Hana"), site.stranger("Late")
    assert "at least 8" in text_of(hana.enter(link, password=""), ".error")
    assert hana.enter(link).location == "/host"
    assert hana.get("/host").status_code == 200
    assert hosts.first_link(site.site) is None
    hana.post("/account/delete", password=PASSWORD)
    assert (late.get(link).status_code, late.enter(link).status_code) == (404, 404)


def test_the_first_link_takes_an_account_once_it_has_a_password_and_lasts_a_day(site):
    link = hosts.first_link(site.site).removeprefix(site.settings.public_url)
    guest = site.guest("Mio", site.person("Aki").open_table())
    assert guest.post(link).status_code == 409
    guest.post("/account/password", new_password=PASSWORD)
    site.clock.now += DAY
    assert guest.post(link).status_code == 404
    site.clock.now -= 1
    assert guest.post(link).location == "/host"


def test_a_person_is_found_by_part_of_a_name_or_by_a_former_one(site, aki, ben):
    host = site.host()
    ben.post("/account/name", username="100%_Akira")

    def found(typed):
        page = soup(host.get("/host/players", query_string={"name": typed}))
        return [one.text for one in page.select("#people strong")]

    assert found("ＡＫＩ") == ["Aki", "100%_Akira"]
    assert found("ben") == found("%") == found("_") == ["100%_Akira"]
    assert found("\x00") == []


def test_a_host_blocks_and_renames_anyone_but_a_host(site, aki):
    host, other = site.host(), site.host("Other")
    page = f"/host/players/{aki.id}"
    assert host.post(f"{page}/block").status_code == 422
    host.post(f"{page}/block", sure="on")
    assert aki.enter("/login").status_code == 403
    host.post(f"{page}/block", blocked="false")
    assert "is taken" in text_of(host.post(f"{page}/name", username="OTHER"), ".error")
    host.post(f"{page}/name", username="Polite", hide_old="on")
    polite = site.stranger("Polite")
    assert polite.enter("/login").status_code == 303
    assert "Aki" not in other.get(f"/players/{site.sql('SELECT min(id) FROM users')[0][0]}").text
    assert "taken that name away" in text_of(
        polite.post("/account/name", username="aki"), ".error[id]"
    )
    for one in (host, other):
        for action in ("block", "name", "link"):
            answer = host.post(f"/host/players/{one.id}/{action}", username="X", sure="on")
            assert answer.status_code == 403
    assert deeds(other)[:3] == [
        "The account that is now Polite was renamed.",
        "Polite was unblocked.",
        "Polite was blocked.",
    ]


def test_a_table_is_closed_after_a_question_or_kept_off_the_lobby(site, aki):
    host, listed = site.host(), aki.open_table(listed="true")
    running, _ = site.sit_down(example("high-4", 2))
    host.post("/host/unlist-table", table=listed[3:])
    assert listed not in site.stranger().get("/").text
    assert "off the lobby" in text_of(aki.post(f"{listed}/settings", listed="true"), ".error")
    page = f"/host/tables?table=https://cards.example{running}?x"
    fields = host.form_with(page, "#tables .cases button")
    assert host.post("/host/close-table", **fields).status_code == 422
    assert site.info(running).status == "playing"
    host.post("/host/close-table", **fields, sure="on")
    assert site.info(running).status == "abandoned"
    assert host.get("/host/tables?table=nothing").status_code == 422


def test_an_invitation_admits_to_a_site_that_needs_one(tmp_path):
    with closing(Harness(tmp_path)) as site:
        cookies = site.host().cookies
    with closing(Harness(tmp_path, seed=2, registration="invitation")) as site:
        host, zoe = site.stranger("Hana"), site.stranger("Zoe")
        host.cookies = cookies
        link = soup(host.get(host.post("/host/invitation").location)).select_one("#invitation")
        assert zoe.enter().status_code == 403
        assert zoe.enter(link["value"].removeprefix(site.settings.public_url)).status_code == 303


def test_the_doctors_lines_are_in_both_languages(site):
    host = site.host()
    assert "1 trouble" in text_of(host.get("/host"), "#troubles")
    assert "no worker has run" in text_of(host.get("/host/health"), "#findings")
    in_japanese = text_of(host.get("/host/health", headers={"Accept-Language": "ja"}), "#findings")
    assert not re.findall(r"\b(?:has|is|are|the)\b", in_japanese)


def test_the_page_shows_no_line_of_a_circle_that_was_not_reported(site):
    host, (circle, (aki, ben)) = site.host(), circle_of(site, 2)
    for message in ("<i>Rude</i>", "Private"):
        ben.post(f"{circle}/chat", message=message)
    aki.post(f"{circle}/report", line=1)
    assert [one.text for one in soup(host.get("/host")).select(".said")] == ["<i>Rude</i>"]
    assert "Private" not in "".join(host.get(at).text for _, at in routes_of(site, ben.id))


@pytest.mark.parametrize("settings_for_site", [{"contact": "<b>hana@mail.example</b> or LINE"}])
@pytest.mark.parametrize("page", ["/about", "/login"])
def test_a_visitor_is_told_who_the_host_is(site, page):
    site.host()
    said = text_of(site.stranger().get(page), "main")
    assert "host is Hana. Contact: <b>hana@mail.example</b> or LINE" in said
