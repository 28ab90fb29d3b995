"""Every route, tried by a stranger, by a rival and by the owner.

The stranger is not signed in. The owner made the table, or is to move at it. The rival sits there
too, unless it is private. A refusal must change nothing.
"""

import re

import pytest

from engine.records import write_record
from tests.support.circles import circle_of
from tests.support.games import HIGH, example
from tests.support.site import PASSWORD

LOGIN = "login"
OPEN, MEMBERS, MEMBERS_FORM = (200, 200, 200), (LOGIN, 200, 200), (LOGIN, 303, 303)
OWNER_ONLY, NOBODY = (LOGIN, 403, 303), (403, 403, 403)

# Method, endpoint, what it is tried on, fields; then what the three get.
ROUTES = [
    ("GET", "general.static", None, {}, OPEN),
    ("GET", "home.show", None, {}, OPEN),
    ("GET", "home.poll", None, {}, OPEN),
    ("GET", "home.turns_poll", None, {}, OPEN),
    ("GET", "home.next_game", None, {}, MEMBERS_FORM),
    ("GET", "general.rules", None, {}, OPEN),
    ("GET", "home_screen.manifest", None, {}, OPEN),
    ("GET", "home_screen.service_worker", None, {}, OPEN),
    ("GET", "review.example", None, {}, OPEN),
    ("POST", "general.theme", None, {"theme": "dark"}, (303, 303, 303)),
    ("POST", "general.cover", None, {"covered": "true"}, (303, 303, 303)),
    ("GET", "table.earlier_chat", "running", {}, MEMBERS),
    ("POST", "new_table.guided", None, {}, MEMBERS_FORM),
    ("GET", "general.health", None, {}, OPEN),
    ("GET", "general.worker_health", None, {}, (503, 503, 503)),
    ("POST", "general.language", None, {"language": "en"}, (303, 303, 303)),
    ("GET", "sign_in.register", None, {}, OPEN),
    ("POST", "sign_in.register", None, {"username": "aki", "password": "another" * 2}, (422,) * 3),
    ("GET", "sign_in.login", None, {}, OPEN),
    ("POST", "sign_in.login", None, {"username": "Aki", "password": "wrong"}, (422,) * 3),
    ("POST", "sign_in.logout", None, {}, (303, 303, 303)),
    ("GET", "account.show", None, {}, MEMBERS),
    ("POST", "account.password", None, {"new_password": "x" * 8}, (LOGIN, 422, 422)),
    ("POST", "account.sign_out_others", None, {}, MEMBERS_FORM),
    ("POST", "account.notices", None, {}, MEMBERS_FORM),
    ("POST", "account.email", None, {"remove": "a@mail.example"}, (LOGIN, 422, 422)),
    ("POST", "account.webhook", None, {"remove": "on"}, MEMBERS_FORM),
    ("POST", "account.push", None, {"remove": "on"}, MEMBERS_FORM),
    ("POST", "account.away", None, {"until": "2027-01-20"}, MEMBERS_FORM),
    ("GET", "account.push_renewal", None, {}, MEMBERS),
    ("POST", "account.push_renewal", None, {}, (LOGIN, 422, 422)),
    ("POST", "account.troubles", None, {}, MEMBERS_FORM),
    ("POST", "other_device.paste", None, {"link": "/device/a.b"}, (303,) * 3),
    ("GET", "account.device", None, {}, MEMBERS),
    ("POST", "account.device", None, {"password": PASSWORD}, MEMBERS_FORM),
    *((method, "other_device.arrive", None, {}, (404,) * 3) for method in ("GET", "POST")),
    ("POST", "account.delete", None, {"password": PASSWORD}, MEMBERS_FORM),
    ("GET", "mail_links.forgot", None, {}, OPEN),
    ("POST", "mail_links.forgot", None, {}, (LOGIN, LOGIN, LOGIN)),
    *(
        (method, f"mail_links.{purpose}", None, {"new_password": PASSWORD}, (404, 404, 404))
        for method in ("GET", "POST")
        for purpose in ("confirm", "reset", "unsubscribe")
    ),
    ("GET", "general.about", None, {}, OPEN),
    ("GET", "back_in.show", None, {}, OPEN),
    ("GET", "back_in.poll", None, {}, (303,) * 3),
    ("POST", "back_in.ask", None, {"username": "Aki"}, (303,) * 3),
    *(
        (method, endpoint, None, {"username": "Zoe", "password": PASSWORD}, (404,) * 3)
        for method in ("GET", "POST")
        for endpoint in ("back_in.arrive", "first_host.arrive")
    ),
    ("POST", "account.name", None, {"username": "AKI"}, (LOGIN, 422, 303)),
    ("POST", "complaints.block", None, {}, (LOGIN, 303, 409)),
    ("GET", "complaints.at_table", "practice", {}, (LOGIN, 403, 200)),
    ("POST", "complaints.report", "practice", {}, (LOGIN, 403, 409)),
    ("POST", "complaints.report", "practice", {"line": 1}, (LOGIN, 403, 409)),
    ("POST", "complaints.report_in_circle", "circle", {"line": 1}, (LOGIN, 409, 409)),
    ("POST", "seat_actions.withdraw_program", "waiting", {"program": 1}, (LOGIN, 409, 409)),
    ("GET", "history.mine", None, {}, MEMBERS),
    ("GET", "history.profile", None, {}, MEMBERS),
    ("GET", "history.standings", None, {}, MEMBERS),
    ("GET", "records.all_records", None, {}, MEMBERS),
    ("GET", "records.upload", None, {}, MEMBERS),
    ("POST", "records.upload", None, {}, (LOGIN, 422, 422)),
    ("GET", "new_table.form", None, {}, OPEN),
    ("GET", "new_table.guided", None, {}, OPEN),
    ("GET", "new_table.against_bots", None, {}, OPEN),
    ("POST", "new_table.against_bots", None, {}, MEMBERS_FORM),
    ("GET", "new_table.length", None, {}, OPEN),
    ("POST", "new_table.form", None, {}, MEMBERS_FORM),
    *(("GET", f"table.{page}", "running", {}, OPEN) for page in ("show", "poll")),
    *(("GET", f"table.{page}", "practice", {}, (403, 403, 200)) for page in ("show", "poll")),
    *(
        ("GET", page, table, {}, expected)
        for page in ("review.show", "records.record", "records.log")
        for table, expected in (("running", NOBODY), ("over", OPEN), ("practised", (403, 403, 200)))
    ),
    ("POST", "review.debrief", "running", {}, (LOGIN, 403, 403)),
    ("POST", "review.debrief", "practised", {}, OWNER_ONLY),
    ("POST", "records.remove_upload", "upload", {"sure": "on"}, OWNER_ONLY),
    ("POST", "review.comment", "running", {"at": 0, "message": "Oh"}, (LOGIN, 403, 403)),
    ("POST", "review.comment", "over", {"at": 0, "message": "Oh"}, MEMBERS_FORM),
    ("POST", "review.delete_comment", "practised", {"line": 1}, OWNER_ONLY),
    ("POST", "review.read_comment", "practised", {"line": 1}, OWNER_ONLY),
    ("POST", "review.practice", "running", {"number": 0, "seat": 0}, (LOGIN, 403, 403)),
    ("POST", "review.practice", "practised", {"number": 0, "seat": 0}, OWNER_ONLY),
    ("POST", "seat_actions.join", "waiting", {}, MEMBERS_FORM),
    ("POST", "seat_actions.leave", "waiting", {}, MEMBERS_FORM),
    ("POST", "seat_actions.decline", "waiting", {}, MEMBERS_FORM),
    ("POST", "seat_actions.invite", "waiting", {"opponent": "Nobody"}, (LOGIN, 422, 422)),
    ("POST", "seat_actions.remove", "waiting", {"sitter": 2}, OWNER_ONLY),
    ("POST", "seat_actions.fill", "waiting", {}, OWNER_ONLY),
    ("POST", "seat_actions.start", "waiting", {}, (LOGIN, 403, 409)),
    ("POST", "seat_actions.settings", "waiting", {"seats": 4}, OWNER_ONLY),
    ("GET", "new_table.settings", "waiting", {}, (LOGIN, 403, 200)),
    ("GET", "new_table.rematch", "over", {}, MEMBERS),
    ("POST", "play_actions.ready", "running", {}, MEMBERS_FORM),
    ("POST", "play_actions.pause", "running", {}, (LOGIN, 303, 409)),
    ("POST", "play_actions.resume", "running", {}, MEMBERS_FORM),
    ("POST", "play_actions.pace", "running", {"pace": "7d"}, MEMBERS_FORM),
    ("POST", "side_actions.no_tips", "running", {}, MEMBERS_FORM),
    ("POST", "side_actions.guess", "running", {"guess": "3"}, MEMBERS_FORM),
    ("POST", "side_actions.saw_ending", "over", {"ending": 5}, MEMBERS_FORM),
    ("POST", "seat_actions.cancel", "waiting", {"sure": "on"}, OWNER_ONLY),
    ("POST", "play_actions.move", "running", {"version": 0, "move": "draw"}, (LOGIN, 422, 303)),
    ("POST", "play_actions.order", "running", {"scope": 0}, MEMBERS_FORM),
    ("POST", "play_actions.more_time", "running", {"deadline": 1_800_000_090}, (LOGIN, 303, 403)),
    ("POST", "play_actions.stand_in", "running", {}, (LOGIN, 409, 409)),
    ("POST", "play_actions.take_back", "running", {}, MEMBERS_FORM),
    ("POST", "play_actions.hand_over", "running", {"sure": "on"}, MEMBERS_FORM),
    ("POST", "play_actions.abandon", "running", {"agree": "true"}, MEMBERS_FORM),
    ("POST", "side_actions.chat", "running", {"message": "hi"}, MEMBERS_FORM),
    ("POST", "side_actions.read_chat", "running", {"line": 1}, MEMBERS_FORM),
    ("POST", "side_actions.notes", "running", {"notes": "hm"}, MEMBERS_FORM),
    ("POST", "side_actions.dismiss", "running", {}, MEMBERS_FORM),
    ("POST", "seat_actions.rematch", "over", {}, MEMBERS_FORM),
    ("POST", "play_actions.speed", "practice", {}, OWNER_ONLY),
    ("POST", "account.programs", None, {"program": 9, "wish": "revoke"}, (LOGIN, 409, 409)),
    ("GET", "api.description", None, {}, OPEN),
    *(
        ("GET", f"api.{name}", "over", {}, (401,) * 3)
        for name in ("list_tables", "read_table", "record")
    ),
    *(
        ("POST", f"api.{name}", "running", {}, (401,) * 3)
        for name in ("join", "decline", "leave", "move")
    ),
    ("GET", "circles.new", None, {}, MEMBERS),
    ("POST", "circles.new", None, {"name": "Fridays"}, MEMBERS_FORM),
    ("GET", "circles.of_table", "running", {}, (LOGIN, 403, 403)),
    ("GET", "circles.next_game_poll", "running", {}, (LOGIN, 403, 403)),
    ("GET", "circles.show", "circle", {}, OPEN),
    ("GET", "circles.poll", "circle", {}, (303, 200, 200)),
    *(
        ("GET", f"circles.{page}", "circle", {}, MEMBERS)
        for page in ("earlier_chat", "deal_preview", "log")
    ),
    ("GET", "circles.by_id", "circle", {}, (LOGIN, 403, 403)),
    *(
        ("GET", f"circle_results.{page}", "circle", {}, MEMBERS)
        for page in ("full_standings", "standings_file", "all_results", "enter")
    ),
    ("POST", "circle_results.enter", "circle", {"game": HIGH}, (LOGIN, 422, 422)),
    ("POST", "circle_results.void", "circle", {}, (LOGIN, 409, 409)),
    *(
        ("POST", f"circle_actions.{name}", "circle", {"sure": "on", **fields}, expected)
        for name, fields, expected in (
            ("join", {}, MEMBERS_FORM),
            ("ready", {}, MEMBERS_FORM),
            ("deal", {}, (LOGIN, 409, 409)),
            ("chat", {"message": "hi"}, MEMBERS_FORM),
            ("read_chat", {"line": 1}, MEMBERS_FORM),
            ("withdraw", {}, MEMBERS_FORM),
            ("leave", {}, MEMBERS_FORM),
        )
    ),
    *(
        ("POST", f"organiser_actions.{name}", "circle", {"sure": "on", **fields}, expected)
        for name, fields, expected in (
            ("note", {"note": "Friday"}, OWNER_ONLY),
            ("webhook", {"url": "https://discord.com/api/webhooks/1/key"}, OWNER_ONLY),
            ("enrol", {"member": 2}, OWNER_ONLY),
            ("cancel", {}, OWNER_ONLY),
            ("substitute", {"member": 1, "successor": 2}, (LOGIN, 403, 409)),
            ("ranking", {"ranking": "best", "count": 3}, OWNER_ONLY),
            ("delete_line", {"line": 1}, OWNER_ONLY),
            ("remove", {"member": 2}, OWNER_ONLY),
            ("let_back", {"member": 2}, OWNER_ONLY),
            ("hand_on", {"member": 2}, OWNER_ONLY),
            ("take_on", {}, OWNER_ONLY),
            ("replace_link", {}, OWNER_ONLY),
            ("admit", {"applicant": 1}, (LOGIN, 403, 409)),
            ("season", {}, (LOGIN, 403, 409)),
        )
    ),
    ("POST", "play_actions.hint", "practice", {}, OWNER_ONLY),
]
FOR_ANY_ACCOUNT = {
    "seat_actions.join",
    "seat_actions.leave",
    "seat_actions.decline",
    "seat_actions.withdraw_program",
    "circle_actions.join",
    "circle_actions.leave",
}


def set_the_scene(site, kind):
    """The table's address, its owner and their rival."""
    if kind in ("running", "over"):
        table, players = site.sit_down(
            example("high-4", 0 if kind == "running" else None), pace="90s"
        )
        return table, players[0], players[1]
    owner, rival = site.person("Aki"), site.person("Ben")
    if kind == "circle":
        return circle_of(site, 2)[0], owner, rival
    if kind in ("waiting", None):
        table = owner.open_table()
        rival.post(f"{table}/join")
        return table, owner, rival
    table = owner.upload(write_record(example("psychic-short-4", 5))).location.removesuffix(
        "/review"
    )
    if kind != "upload":
        first = example("psychic-short-4").deal.first
        table = owner.post(f"{table}/practice", number=0, seat=first).location
    if kind == "practised":
        owner.press(table, "abandon", sure="on")
    return table, owner, rival


def attempt(site, visitor, method, endpoint, table, fields):
    known = {"table_id": table.removeprefix("/t/"), "token": "forged", "game": HIGH}
    known |= {"user_id": 1, "filename": "site.css", "link": table[3:], "circle_id": "none"}
    rule = next(site.app.url_map.iter_rules(endpoint))
    address = rule.build({name: known[name] for name in rule.arguments})[1]
    before = site.everything_stored()
    response = visitor.get(address) if method == "GET" else visitor.post(address, **fields)
    found = LOGIN if (response.location or "").startswith("/login") else response.status_code
    if "health" in endpoint:
        # It has flipped this bit, to see that it can write.
        site.sql("UPDATE heartbeat SET is_odd = NOT is_odd")
    assert found == 303 or site.everything_stored() == before
    return found


def test_no_route_is_missing_from_the_table(site):
    # test_host.py tries the host's own.
    rules = [one for one in site.app.url_map.iter_rules() if not one.rule.startswith("/host")]
    routes = {(method, one.endpoint) for one in rules for method in one.methods & {"GET", "POST"}}
    assert routes == {route[:2] for route in ROUTES}


@pytest.mark.parametrize(
    ("method", "endpoint", "kind", "fields", "expected"),
    ROUTES,
    ids=["-".join(filter(None, route[:3])) for route in ROUTES],
)
def test_who_may_do_what(site, method, endpoint, kind, fields, expected):
    table, owner, rival = set_the_scene(site, kind)
    if re.search(r"_actions\.|circle_results", endpoint) and endpoint not in FOR_ANY_ACCOUNT:
        outsider = attempt(site, site.person("Zoe"), method, endpoint, table, fields)
        assert outsider == (422 if endpoint == "play_actions.move" else 403)
    visitors = (site.stranger(), rival, owner)
    assert (
        tuple(attempt(site, one, method, endpoint, table, fields) for one in visitors) == expected
    )
