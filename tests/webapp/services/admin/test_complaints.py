"""Blocking a pest, and reporting what they write."""

import pytest

from tests.support.circles import circle_of, everyone_leaves, tables_of
from tests.support.games import HIGH, example
from tests.support.programs import Program
from tests.support.site import DAY, HTMX, PASSWORD, fields_around, soup, text_of
from webapp.services.admin import reports, tidying
from webapp.services.notices import dispatch

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.fixture
def pest(site, aki):
    """Someone who can invite Aki by name."""
    site.sql("UPDATE users SET webhook = 'never sent'")
    return circle_of(site, 3)[1][1]


@pytest.mark.both_databases
def test_invitations_never_arrive_and_their_sender_cannot_tell(site, aki, pest):
    earlier, later = pest.open_table(), pest.open_table()
    pest.post(f"{earlier}/invite", opponent="Aki")
    pages = [earlier, "/", f"/players/{aki.id}"]
    before = [text_of(pest.get(page)) for page in pages]
    aki.post(f"/players/{pest.id}/block", blocked="true")
    assert [text_of(pest.get(page)) for page in pages] == before
    assert pest.post(f"{later}/invite", opponent="Aki").status_code == 303
    assert text_of(pest.get(later), "#invited") == "Aki invited"
    assert not soup(aki.get("/")).select("#invitations")
    assert dispatch.claim(site.site, "webhook").items == []

    friend = site.person("ちえ")
    friend.post(f"{later}/join")
    friend.post(f"{later}/invite", opponent="Aki")
    assert len(soup(aki.get("/")).select("#invitations li")) == 1


def test_at_my_table_they_and_their_programs_get_the_ordinary_answer(site, aki, pest):
    table, full = aki.open_table(), aki.open_table(bots=2)
    aki.post(f"/players/{pest.id}/block")
    refused, ordinary = pest.post(f"{table}/join"), pest.post(f"{full}/join")
    assert refused.status_code == ordinary.status_code == 409
    assert text_of(refused, "#notice") == text_of(ordinary, "#notice")
    assert Program(site, pest).join(table).status_code == 409
    assert "You have blocked" in text_of(aki.post(f"{table}/invite", opponent="Ben"), ".error")
    aki.post(
        f"/players/{pest.id}/block", **aki.form_with("/account", "#blocked button"), blocked="false"
    )
    assert pest.post(f"{table}/join").status_code == 303


def test_a_deal_ignores_blocks_and_a_rematch_does_not(site):
    circle, (aki, pest, chie) = circle_of(site, 3, hands_up=True)
    aki.post(f"/players/{pest.id}/block")
    chie.post(f"{circle}/deal", game=HIGH)
    [table] = tables_of(aki, circle)
    assert site.info(table).people == 3
    everyone_leaves(site, table)
    rematch = aki.post(f"{table}/rematch").location
    assert text_of(aki.get(rematch), "#invited") == "ちえ invited"


@pytest.mark.both_databases
@pytest.mark.parametrize("thing", ["line", "comment", "name", "circle"])
def test_what_is_reported_reaches_the_host_as_text_and_can_be_deleted(site, thing):
    host, rude = site.host(), "<b>=rude</b>"
    site.sql("UPDATE users SET webhook = 'never sent'")
    if thing == "circle":
        page, (pest, *players) = circle_of(site, 3)
    else:
        page, players = site.sit_down(example("high-4"), name=rude if thing == "name" else "")
        players.remove(pest := site.person(example("high-4").players[0]))
    if thing != "name":
        pest.post(f"{page}/{'comment' if thing == 'comment' else 'chat'}", message=rude, at=0)
    poll = players[0].poll_address(page, "#circle" if thing == "circle" else "#afterwards")
    choices = f"{page}/{'chat' if thing == 'circle' else 'report'}"
    for player in players[:2]:
        fields = player.form_with(choices, ".lines [action$=report] button")
        for _ in range(2):
            assert player.post(f"{page}/report", **fields).location == choices
        assert "reported" in text_of(player.get(choices), ".lines")
    assert "2 reports" in text_of(host.get("/"), "#reports")
    assert site.sql("SELECT kind FROM outbox WHERE user_id = ?", host.id) == [("reported",)]
    [report] = soup(host.get("/host")).select("#reports li")
    assert report.select_one(".said").text == rude
    host.post("/host/report", **host.form_with("/host", "#reports button"), delete="true")
    assert "rude" not in host.get("/host").text + players[0].get(choices).text
    assert players[0].get(poll, headers=HTMX).status_code == 200


def test_nobody_reports_a_line_that_they_cannot_read(site, aki, ben):
    mine, theirs = aki.open_table(), ben.open_table()
    ben.post(f"{theirs}/chat", message="Secret")
    assert aki.post(f"{theirs}/report", line=1).status_code == 403
    assert aki.post(f"{mine}/report", line=1).status_code == 409
    assert "Secret" not in aki.get(f"{theirs}/report").text
    circle, other = (one.post("/circles/new", name="C").location for one in (aki, ben))
    ben.post(f"{other}/chat", message="Secret")
    assert [aki.post(f"{at}/report", line=1).status_code for at in (circle, other)] == [409, 403]
    aki.post(f"{circle}/delete-line", line=1, sure="on")
    assert "Secret" in ben.get(other).text


def test_reports_are_limited_expire_and_go_with_their_line(site, aki, ben, monkeypatch):
    monkeypatch.setattr(reports, "MOST_FOR_EACH_PLAYER", 2)
    host, table = site.host(), ben.open_table()
    aki.post(f"{table}/join")
    for line in (1, 2, 3):
        ben.post(f"{table}/chat", message=f"Rude {line}")
        assert aki.post(f"{table}/report", line=line).status_code == (429 if line == 3 else 303)
    host.post("/host/report", report=1, delete="false")
    aki.post(f"{table}/report", line=1)
    assert [one.text for one in soup(host.get("/host")).select(".said")] == ["Rude 2"]
    site.clock.now += 30 * DAY + 1
    assert "Rude" not in host.get("/host").text
    aki.post(f"{table}/report", line=3)
    tidying.remove_expired(site.site)
    assert site.sql("SELECT text FROM reports") == [("Rude 3",)]
    ben.post("/account/delete", password=PASSWORD)
    assert "Rude" not in repr(site.everything_stored())


def test_an_organiser_deletes_a_line_and_a_repeat_spares_the_next(site):
    circle, (aki, ben) = circle_of(site, 2)
    ben.post(f"{circle}/chat", message="Rude")
    assert not soup(ben.get(f"{circle}/chat")).select("[action$=delete-line]")
    yes = fields_around(aki.post(f"{circle}/delete-line", line=1), "main .primary")
    aki.post(f"{circle}/delete-line", **yes)
    ben.post(f"{circle}/chat", message="Sorry")
    aki.post(f"{circle}/delete-line", **yes)
    assert text_of(ben.get(circle), "#chat-lines") == "Ben Sorry"


def test_a_program_declines_leaves_or_is_taken_from_a_waiting_table(site, aki, ben):
    program, own, table = Program(site, aki), aki.open_table(), ben.open_table()
    aki.post(f"{own}/invite", opponent="Robo")
    assert program.call("POST", f"{own}/decline").status_code == 200
    assert program.get().json == {"tables": []}
    for take_away in (
        lambda: program.call("POST", f"{table}/leave"),
        lambda: aki.press(table, "withdraw-program"),
        lambda: aki.post(
            f"{table}/withdraw-program",
            **aki.form_with("/account", "#programs .heading-row button"),
        ),
    ):
        assert len(program.join(table).json["players"]) == 2
        take_away()
        assert site.info(table).people == 1
    program.join(table)
    ben.post(f"{table}/fill")
    assert program.call("POST", f"{table}/leave").json["code"] == "conflict"
    assert aki.post(f"{table}/withdraw-program", program=program.id).status_code == 409


def test_a_name_is_its_writers_and_can_be_reported_again_if_it_comes_back(site, aki, ben):
    host, pest = site.host(), site.person("Pest")
    table = pest.open_table(name="Rude", seats=5)
    aki.post(f"{table}/join")
    pest.post(f"{table}/leave")
    for writer in ("Pest", "Aki"):
        ben.post(f"{table}/report")
        assert text_of(host.get("/host"), "#reports a") == writer
        host.post("/host/report", **host.form_with("/host", "#reports button"), delete="true")
        aki.post(f"{table}/settings", name="Rude")
