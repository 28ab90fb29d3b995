"""The pinned note, the home page, a circle's notices and its own webhook."""

import json
from contextlib import closing
from functools import partial

import pytest

from tests.support.circles import circle_of, enter, everyone_leaves
from tests.support.games import HIGH
from tests.support.push_service import Subscriber
from tests.support.receivers import Hook
from tests.support.site import HTMX, PASSWORD, Harness, soup, statements_during, text_of
from webapp.presenters import messages
from webapp.services.notices import dispatch
from webapp.store import circles, users

pytestmark = pytest.mark.both_databases(thorough=True)

HOUR = 3600


@pytest.fixture(scope="module")
def receiver():
    with closing(Hook()) as hook:
        yield hook


@pytest.fixture
def hook(receiver):
    receiver.requests, receiver.answer = [], (200, {})
    return receiver


@pytest.fixture
def settings_for_site(receiver):
    return {"webhook_hosts": receiver.origin, "push_hosts": receiver.origin}


@pytest.fixture
def club(site):
    found = circle_of(site, 4)
    site.sql("UPDATE users SET webhook = 'never sent'")
    return found


def told(site, after=0):
    """Take the notices that are due, as the name of each reader and their message."""
    site.clock.now += after
    sent = []
    for batch in iter(partial(dispatch.claim, site.site, "webhook"), None):
        dispatch.done(site.site, batch)
        if batch.items:
            sent.append((batch.name, messages.compose(site.titles, batch, str).body))
    return sent


def readers(site, after=0):
    return [name for name, _ in told(site, after)]


@pytest.mark.both_databases
def test_a_note_shows_to_members_with_its_time_and_stays_text(site, club):
    circle, (aki, ben, *_) = club
    poll = ben.poll_address("/", "#lists")
    aki.client.set_cookie("fusefuda_zone", "Asia.Tokyo")
    aki.post(f"{circle}/note", note="<b>Final</b>  night", time="2027-02-05T19:00")
    for page, part in ((ben.get(circle), "#pinned"), (ben.get(poll, headers=HTMX), "#my-circles")):
        assert "<b>Final</b> night" in text_of(page, part)
        assert soup(page).select_one(f"{part} time")["datetime"] == "2027-02-05T10:00:00+00:00"
    assert soup(aki.get(circle)).select_one("#time")["value"] == "2027-02-05T19:00"
    sent = told(site)
    assert [name for name, _ in sent] == ["Ben", "ちえ", "Dara"]
    *lines, link = sent[0][1].splitlines()
    assert lines[1:] == ["Circle: Fridays", "<b>Final</b> night", "2027-02-05 19:00 JST"]
    path = link.removeprefix(site.settings.public_url)
    assert (ben.get(path).location, site.person("Zoe").get(path).status_code) == (circle, 403)
    assert site.stranger().get(path.replace("/circles/", "/c/")).status_code == 404
    aki.post("/account/delete", password=PASSWORD)
    assert "Final" not in repr(site.everything_stored())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"note": "x" * 501}, "the most is 500"),
        ({"note": "Soon", "time": "Friday"}, "a date and a time"),
        ({"note": "Soon", "time": "0001-01-01T00:00"}, "a date and a time"),
        ({"note": " ", "time": "2027-02-05T19:00"}, "Type a message"),
        ({"note": "Soon", "was": "an older tab's"}, "has changed"),
    ],
)
def test_a_bad_note_gets_one_sentence_and_is_kept(club, fields, cause):
    circle, (aki, *_) = club
    page = soup(aki.post(f"{circle}/note", **fields))
    [error] = page.select("#organise[open] #pin[open] .error")
    assert (cause in error.text, page.select_one("#note")["value"]) == (True, fields["note"])


def test_home_shows_new_chat_hands_and_visitors_as_they_come_and_go(site, club):
    circle, (aki, ben, *_) = club
    object.__setattr__(site.site.settings, "registration", "invitation")

    def after(step):
        polls = [one.poll_address("/", "#lists") for one in (aki, ben)]
        assert aki.get(polls[0]).status_code == 204
        step()
        pages = [one.get(poll) for one, poll in zip((aki, ben), polls, strict=True)]
        return [
            page.text and [one.text for one in soup(page).select("#my-circles .tag")]
            for page in pages
        ]

    assert after(lambda: ben.post(f"{circle}/chat", message="Hi")) == [["new chat"], []]
    assert after(lambda: aki.press(circle, "read-chat")) == [[], ""]
    assert after(lambda: ben.post(f"{circle}/ready")) == [["1 hand up"]] * 2
    assert after(lambda: site.wait(12 * HOUR)) == [[], []]
    knock = partial(site.stranger().post, f"{circle}/join", username="Nao")
    assert after(knock) == [["1 at the door"], []]


def test_no_kind_of_notice_comes_in_a_flood_and_each_can_be_turned_off(site, club):
    circle, (aki, ben, chie, dara) = club
    dara.setting("notices", kind=["turn"])
    for number in range(5):
        aki.post(f"{circle}/note", note=f"Draft {number}")
        assert readers(site) == (["Ben", "ちえ"] if number == 0 else [])
    assert ["Draft 4" in body for _, body in told(site, after=600)] == [True, True]

    for wait, expected in ((0, ["Aki", "ちえ"]), (HOUR, []), (5 * HOUR, ["Aki", "ちえ"])):
        site.clock.now += wait
        ben.post(f"{circle}/ready")
        assert readers(site) == expected
        ben.post(f"{circle}/ready", ready="false")
    chie.post(f"{circle}/ready")
    site.clock.now += 7 * HOUR
    ben.post(f"{circle}/ready")
    assert readers(site) == []

    object.__setattr__(site.site.settings, "registration", "invitation")
    for number in range(5):
        site.stranger().post(f"{circle}/join", username=f"Visitor {number}")
        assert readers(site) == (["Aki"] if number == 0 else [])
    assert readers(site, after=HOUR) == ["Aki"]


def test_results_and_enrolments_are_gathered_for_each_reader(site, club):
    circle, (aki, ben, chie, dara) = club
    for players, expected in (((aki, ben, chie), ["Ben", "ちえ"]), ((aki, ben, dara), ["Dara"])):
        enter(aki, circle, players)
        assert readers(site) == expected
    assert readers(site, after=600) == ["Ben"]
    for expected in (["Ben"], [], []):
        aki.post(f"{circle}/enrol", member=ben.id)
        assert readers(site) == expected
        ben.post(f"{circle}/ready", ready="false")
    assert readers(site, after=600) == []


def test_the_hand_of_someone_who_is_away_is_not_the_first(site, club):
    circle, (aki, ben, chie, _) = club
    ben.post("/account/away", until="2027-01-20")
    for person, expected in ((ben, []), (chie, ["Aki", "Dara"])):
        person.post(f"{circle}/ready")
        assert readers(site) == expected
    assert "1 hand up" in text_of(aki.get("/"), "#my-circles")


def test_nobody_who_is_out_gets_the_note_its_notice_or_the_webhooks_address(site, club, hook):
    circle, (aki, removed, left, member) = club
    aki.post(f"{circle}/webhook", url=hook.discord)
    aki.post(f"{circle}/note", note="Members only")
    aki.post(f"{circle}/remove", member=removed.id, sure="on")
    left.post(f"{circle}/leave", sure="on")
    assert readers(site) == ["Aki", "Dara", "Aki"]
    parts = ("", "/poll", "/log", "/results", "/result", "/standings", "/chat", "/deal-preview")
    for one in (aki, member, removed, left, site.person("Zoe"), site.stranger()):
        sent = "".join(
            one.get(page).text for page in ("/", "/poll", *(circle + it for it in parts))
        )
        assert ("Members only" in sent, "/api/webhooks" in sent) == (one in (aki, member), False)
        assert ("webhook-in-use" in sent) == (one is aki)


@pytest.mark.both_databases
def test_the_webhook_gets_notes_deals_and_results_as_text_with_no_way_in(site, hook):
    circle, [aki] = circle_of(site, 1, hands_up=True)
    people = [aki, site.guest("@everyone", circle), site.guest("ちえ", circle)]
    for person in people:
        person.post(f"{circle}/ready")
    assert "must start with" in text_of(
        aki.post(f"{circle}/webhook", url="https://x.example"), ".error"
    )
    aki.post(f"{circle}/webhook", url=hook.discord)
    aki.post(f"{circle}/note", note="**Loud** @here")
    everyone_leaves(site, table := aki.post(f"{circle}/deal", game=HIGH).location)
    enter(aki, circle, people, (1, 1, 3))
    site.deliver()
    aki.post(f"{circle}/void", result=table[3:])
    site.deliver()
    posts = [body["content"] for _, body in hook.take()]
    assert [post.splitlines()[0] for post in posts] == [
        "This circle's notes, deals and results will come here",
        "A new note",
        "Games have been dealt",
        *["A result"] * 2,
        "This result is void",
    ]
    assert posts[1].splitlines()[2] == "\\*\\*Loud\\*\\* @\u200bhere"
    assert "Place 1: Aki\nPlace 1: @\u200beveryone\nPlace 3: ちえ\nEntered by Aki" in posts[4]
    assert not any(secret in "".join(posts) for secret in (circle[3:], table[3:], "@everyone"))


@pytest.mark.parametrize("how", ["hand-on", "leave", "block", "remove it"])
def test_the_webhook_ends_with_its_organiser_and_so_do_its_waiting_posts(site, hook, how):
    circle, (aki, ben) = circle_of(site, 2)
    aki.post(f"{circle}/webhook", url=hook.slack)
    if how == "block":
        site.block("Aki")
    elif how == "remove it":
        aki.press(circle, "webhook")
    else:
        aki.post(f"{circle}/{how}", member=ben.id, sure="on")
    site.deliver()
    assert (hook.take(), hook.origin in repr(site.everything_stored())) == ([], False)


@pytest.mark.parametrize(("status", "said"), [(404, "was removed"), (400, "did not take")])
def test_the_organiser_is_shown_a_webhook_that_fails(site, hook, status, said):
    circle, [aki] = circle_of(site, 1)
    site.sql("UPDATE users SET webhook = ?", hook.discord)
    hook.answer = status, {}
    aki.post(f"{circle}/webhook", url=hook.discord)
    site.deliver()
    assert said in text_of(aki.get(circle), "#webhook-trouble")
    assert site.sql("SELECT webhook, webhook_trouble FROM users") == [(hook.discord, None)]


@pytest.mark.parametrize("letter", ["𠮷", "*"])
def test_the_longest_note_fits_a_push_and_a_post(site, hook, letter):
    aki, ben = site.person("Aki"), site.person("Ben")
    circle = aki.post("/circles/new", name=letter * 80).location
    ben.post(f"{circle}/join")
    ben.post("/account/push", endpoint=f"{hook.origin}/push", **Subscriber().keys)
    aki.post(f"{circle}/webhook", url=hook.discord)
    aki.post(f"{circle}/note", note=letter * 500, time="2027-02-05T19:00")
    sizes = []
    hook.read = lambda path, _headers, body: sizes.append((path, body))
    site.deliver()
    del hook.read
    assert max(len(body) for path, body in sizes if path == "/push") <= 4096
    assert max(len(json.loads(body)["content"]) for path, body in sizes if path != "/push") < 2000


def test_a_circle_of_500_polls_in_one_query_and_is_told_in_a_few(tmp_path):
    with closing(Harness(tmp_path)) as site:
        circle, (aki, *_) = circle_of(site, 3)
        table = aki.open_table()
        with site.site.database.write() as db:
            for number in range(497):
                facts = {"password_hash": "x", "sign_in_key": "x", "created_at": 0, "webhook": "x"}
                user = users.add(db, name=f"M{number}", name_key=f"m{number}", **facts)
                circles.add_member(db, circles.at_link(db, circle[3:]).id, user.id)
        _, statements = statements_during(site, lambda: aki.post(f"{circle}/note", note="All"))
        assert len([one for one in statements if not one.startswith("INSERT")]) < 30
        assert len(site.sql("SELECT * FROM outbox")) == 497
        for poll in (aki.poll_address(circle, "#circle"), aki.poll_address(table)):
            answer, statements = statements_during(site, partial(aki.get, poll))
            assert (answer.status_code, len(statements)) == (204, 1)
