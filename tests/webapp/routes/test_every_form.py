"""What must hold of every form and page in the scenes, for a browser with no script."""

import re
import sqlite3
from contextlib import closing
from io import BytesIO
from urllib.parse import urlsplit

import pytest

from engine.records import write_record
from tests.support.games import example
from tests.support.scenes import CODE, MAIL, Scenes
from tests.support.site import PASSWORD, Harness, quick_soup, soup, text_of
from webapp.games import TITLES
from webapp.settings import DATABASE_FILE

pytestmark = pytest.mark.xdist_group("forms")

TYPED = {
    "username": "Nozomi",
    "opponent": "Dara",
    "email": "new@mail.example",
    "new_password": "another password",
    "webhook": "https://discord.com/api/webhooks/1/secret",
    "link": "https://cards.example/device/a.b",
    "until": "2027-01-20",
    "code": CODE,
    "url": "https://discord.com/api/webhooks/2/secret",
}
# What a form is told the second time, where that is not just what it was told the first.
SECOND_ANSWERS = {
    "account.delete": "^/login",
    "account.email": "had already been removed",
    "account.programs": "already have a program|You have no such program",
    "play_actions.abandon": "The game is already over|saved data cannot be read",
    "seat_actions.cancel": "This table was cancelled",
    "seat_actions.fill": "The game has already started",
    "play_actions.hand_over": "You have handed this seat over",
    "play_actions.more_time": "counts once",
    "play_actions.move": "counts once",
    "play_actions.order": "already been played",
    "seat_actions.remove": "has already gone",
    "play_actions.stand_in": "A stand-in has already been called",
    "seat_actions.start": "The game has already started",
    "organiser_actions.admit": "no longer waiting",
    "organiser_actions.season": "had already been closed",
    "organiser_actions.substitute": "has no games to come",
    "circle_actions.deal": "as they are after a deal",
    "host.answer_report": "already been dealt with",
    "host.approve": "been answered already",
    "host.close_table": "has already ended",
    "mail_links.confirm": "has already been used",
    "records.remove_upload": "There is no table at this address",
}
# A script or a program sends these, and no page has a button for them. The last needs a site
# that has no host.
NO_FORM = {
    *("account.push_renewal", "side_actions.saw_ending"),
    *("api.join", "api.decline", "api.leave", "api.move", "first_host.arrive"),
}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """The site, its scenes, and what puts everything back as it was."""
    folder = tmp_path_factory.mktemp("scenes")
    with (
        closing(Harness(folder, TITLES, **MAIL)) as site,
        closing(sqlite3.connect(folder / DATABASE_FILE)) as live,
        closing(sqlite3.connect(":memory:")) as saved,
    ):
        scenes = Scenes(site)
        live.backup(saved)

        def arrive(scene):
            saved.backup(live)
            site.restart()
            visitor, (path, cookie) = site.stranger("Visitor"), scenes[scene]
            if cookie:
                visitor.cookies = cookie
            return visitor, path

        yield site, scenes, arrive


def fields_of(form, button=None, *, filled=True):
    """What a browser sends: the form as it came or, with `filled`, with no field empty."""
    fields = []
    for one in form.select("input[name], textarea"):
        name, kind, value = one["name"], one.get("type"), one.get("value", one.text)
        if kind in ("radio", "checkbox"):
            is_first_needed = one.has_attr("required") and name not in dict(fields)
            fields += [(name, value)] * (one.has_attr("checked") or is_first_needed)
        elif kind == "file":
            fields.append((name, (BytesIO(write_record(example("high-4"))), "game.json")))
        elif kind == "hidden" or value or not filled:
            fields += [(name, value)] * (kind != "submit")
        else:
            fields.append((name, TYPED.get(name, PASSWORD if kind == "password" else "3")))
    # Each list of people gets another person.
    for at, one in enumerate(form.select("select[name]")):
        options = one.select("option[selected]") or one.select("option[value]:not([value=''])")
        if options and (filled or one.select("[selected]")):
            chosen = options[-1 if one["name"] == "successor" else min(at // 2, len(options) - 1)]
            fields.append((one["name"], chosen.get("value", chosen.text)))
    if button and button.get("name"):
        fields.append((button["name"], button.get("value", "")))
    return {name: [value for key, value in fields if key == name] for name, _ in fields}


def send(visitor, form, fields):
    return visitor.client.post(form["action"], data=fields)


def buttons_on(page):
    """List each button that sends a form, with its form."""
    found = soup(page).select("form[method=post] button:not([type=button]), button[form]")
    page = found[0].find_parent("html")
    return [
        (page.find(id=one["form"]) if one.get("form") else one.find_parent("form"), one)
        for one in found
    ]


@pytest.fixture(scope="module")
def presses(world):
    """Yields each different button once, with its visitor and form, on a site as it first was."""
    site, scenes, arrive = world
    routes, places = site.app.url_map.bind("localhost"), {}
    for scene in scenes:
        visitor, path = arrive(scene)
        for form, button in buttons_on(visitor.get(path)):
            endpoint = routes.match(urlsplit(form["action"]).path, "POST")[0]
            label, fields = re.sub(r"\d", "", button.text), sorted(fields_of(form, button))
            places.setdefault((endpoint, label, *fields), (scene, form, button))

    def each():
        for (endpoint, *_), (scene, form, button) in places.items():
            yield endpoint, arrive(scene)[0], form, button

    return each


def rows(site):
    """How many rows there are of each kind, and where each game stands."""
    stored = site.everything_stored()
    return {name: len(found) for name, found in stored.items()}, site.sql(
        "SELECT move_count, status, deadline FROM tables ORDER BY 1, 2, 3"
    )


def test_the_scenes_have_a_form_for_every_route_that_takes_one(world, presses):
    rules = world[0].app.url_map.iter_rules()
    posted_to = {rule.endpoint for rule in rules if "POST" in rule.methods}
    assert posted_to - {press[0] for press in presses()} == NO_FORM


def test_a_form_sent_twice_to_two_processes_acts_once_and_answers_the_truth(world, presses):
    site, faults = world[0], []
    for endpoint, visitor, form, button in presses():
        cookie, answer = visitor.cookies, {}
        first = send(visitor, form, fields_of(form, button))
        if quick_soup(first).css("#question-text"):
            answer = {"sure": "on"}
            first = send(visitor, form, fields_of(form, button) | answer)
        once, is_signed_in = rows(site), visitor.get("/account").status_code
        # The browser has given up on the first answer, and so never got its cookie.
        visitor.cookies = cookie
        site.restart()
        second = send(visitor, form, fields_of(form, button) | answer)
        is_alike = (second.status_code, second.location) == (first.status_code, first.location)
        said = second.location or text_of(second, "main")
        if not (is_alike or re.search(SECOND_ANSWERS.get(endpoint, "$^"), said)):
            faults.append((endpoint, first.status, second.status, said[:200]))
        if (rows(site), visitor.get("/account").status_code) != (once, is_signed_in):
            faults.append((endpoint, "acted twice, or lost its sign-in"))
    assert not faults, "\n".join(map(str, faults))


def changed(form, fields):
    """The same form, as someone would send it who had changed every tick and every box."""
    ticks = {one["name"] for one in form.select("[type=checkbox]")}
    unticked = form.select("[type=checkbox]:not([checked])")
    boxes = form.select("textarea, [inputmode=numeric], [type=date]")
    return (
        {name: values for name, values in fields.items() if name not in ticks}
        | {name: [one["value"] for one in unticked if one["name"] == name] for name in ticks}
        | {one["name"]: TYPED.get(one["name"], "2") for one in boxes}
    )


def test_an_older_tab_whose_form_is_untouched_overwrites_nothing_newer(world, presses):
    site, faults, tried = world[0], [], set()
    for endpoint, visitor, form, button in presses():
        untouched = fields_of(form, button, filled=False)
        newer = changed(form, untouched)
        if newer == untouched:
            continue
        tried.add(endpoint)
        assert send(visitor, form, newer | {"sure": "on"}).status_code == 303, endpoint
        kept = "SELECT notes, standing_order, order_draft FROM seats", "SELECT * FROM users"
        before = [site.sql(query) for query in kept]
        older = send(visitor, form, untouched)
        if older.status_code >= 500 or [site.sql(query) for query in kept] != before:
            faults.append((endpoint, older.status))
    assert faults == []
    assert tried >= {"side_actions.notes", "play_actions.order", "account.notices", "account.away"}


def test_a_form_from_before_its_table_ended_changes_no_game_and_leads_somewhere(world, presses):
    site = world[0]
    for endpoint, visitor, form, button in presses():
        site.sql("UPDATE tables SET status = 'cancelled' WHERE status = 'waiting'")
        site.sql("UPDATE tables SET status = 'abandoned' WHERE status = 'playing'")
        site.sql("UPDATE tables SET to_move = NULL, deadline = NULL")
        games = "SELECT id, status, move_count, deadline FROM tables"
        before = set(site.sql(games))
        answer = send(visitor, form, fields_of(form, button))
        assert before <= set(site.sql(games)) or endpoint == "account.delete", endpoint
        assert answer.status_code == 303 or quick_soup(answer).css("main a"), endpoint


def test_no_one_press_ends_a_game_or_a_table_that_others_are_at(world, presses):
    site = world[0]
    query = "SELECT id FROM tables WHERE status IN ('waiting', 'playing') OR origin = 'upload'"
    for endpoint, visitor, form, button in presses():
        before = set(site.sql(query))
        send(visitor, form, fields_of(form, button))
        lost = before - set(site.sql(query))
        # A move can end a game, and deleting an account asks for its password.
        if lost and endpoint not in ("play_actions.move", "play_actions.order", "account.delete"):
            [(table_id,)] = lost
            assert (endpoint, site.info(table_id).people) == ("seat_actions.cancel", 1)


def test_a_refused_form_gives_the_focus_to_its_field(presses):
    tried = set()
    for endpoint, visitor, form, button in presses():
        for field in form.select(
            "textarea, input[name]:not([type]), [type=text], [type=email], [type=url], [type=date]"
        )[:1]:
            answer = send(visitor, form, fields_of(form, button) | {field["name"]: "x" * 2001})
            if refused := soup(answer).select(".error[id]"):
                tried.add(endpoint)
                [focused] = soup(answer).select("[autofocus]")
                assert focused.get("aria-describedby") == refused[0]["id"], endpoint
    assert len(tried) >= 9


def test_only_the_public_pages_may_be_indexed(world):
    _, scenes, arrive = world
    for scene in scenes:
        visitor, path = arrive(scene)
        is_public = path == "/" or path.startswith(("/rules/", "/examples/"))
        assert (visitor.get(path).headers.get("X-Robots-Tag") == "noindex") != is_public, scene


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_name_is_left_to_a_translator_and_numbers_and_terms_have_one_form(world, language):
    _, scenes, arrive = world
    for scene in scenes:
        visitor, path = arrive(scene)
        page = quick_soup(visitor.get(path, headers={"Accept-Language": language}))
        while marked := page.css_first("[translate=no], time"):
            marked.decompose()
        text = page.body.text(separator=" ")
        assert not re.findall(
            r"(?a)\b(?:Aki|Ben|Dara|Mio|Sora|Kitsune|Tanuki)\b|ちえ|Good luck", text
        ), scene
        assert not re.findall(
            r"(?<![\w-])-\d|[+−]0\.0|ターン|かぶり|主席|\b[Aa] (?:8|11|18)\d?%", text
        ), scene
