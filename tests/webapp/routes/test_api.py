"""The JSON API, and the accounts of the programs that use it."""

import pytest
from sqlalchemy import event

from tests.support.games import HIGH, example
from tests.support.programs import Program
from tests.support.site import PASSWORD, soup, text_of
from webapp.services.admin import tidying
from webapp.services.refusals import Forbidden

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.fixture
def robo(site, aki):
    return Program(site, aki)


def refusal(answer):
    assert answer.json["message"].endswith(".")
    return answer.status_code, answer.json["code"]


def its_turn(site, host, robo, **fields):
    """A table of High!High?High!! with the host and a bot, where the program is to move."""
    table = host.open_table(HIGH, bots=1, **fields)
    assert robo.join(table).json["status"] == "playing"
    site.run_bots()
    if host.legal(table):
        host.move(table, "leave")
        site.run_bots()
    return table


@pytest.mark.both_databases
def test_a_program_plays_a_game_that_counts_as_one_against_bots(site, robo, ben):
    table = its_turn(site, ben, robo, memory_aid="false")
    assert robo.get().json["tables"][0]["my_turn"]
    seen = robo.get(table).json
    assert seen["players"][seen["seat"]] == {"name": "Robo", "kind": "program", "owner": "Aki"}
    assert refusal(robo.move(table, seen["version"] + 1, "draw")) == (409, "stale_version")
    assert refusal(robo.move(table, seen["version"], "place")) == (422, "illegal_move")
    assert refusal(robo.get(f"{table}/record")) == (403, "forbidden")
    holding = robo.move(table, seen["version"], "draw").json
    assert holding["view"]["held"]["number"]
    placed = robo.move(table, holding["version"], "place").json
    # The memory rule covers it again.
    assert (placed["legal"], placed["view"]["seats"][seen["seat"]]["row"][0]["number"]) == (
        [],
        None,
    )
    assert not any(entry["card"]["number"] for entry in placed["view"]["log"] if "card" in entry)
    while (seen := robo.get(table).json)["status"] == "playing":
        if seen["legal"]:
            robo.move(table, seen["version"], "leave")
        elif ben.legal(table):
            ben.move(table, "leave")
        site.run_bots()
    assert robo.get(f"{table}/record").json == ben.get(f"{table}/record.json").json
    assert site.sql("SELECT DISTINCT among_people FROM tallies") == [(False,)]
    for page in (table, "/", "/history", f"/players/{robo.id}", f"{table}/review"):
        text = text_of(ben.get(page), "main")
        assert text.count("Robo") == text.count("Robo (Aki's program)") > 0, page


def test_a_table_of_people_and_a_program_moves_no_rating(site, robo, ben):
    table, chie = ben.open_table(HIGH, pace="90s"), site.person("Chie")
    chie.post(f"{table}/join")
    robo.join(table)
    for person in (ben, chie):
        person.post(f"{table}/ready")
    while site.info(table).status == "playing":
        site.wait(90)
    assert (site.info(table).status, site.sql("SELECT * FROM ratings")) == ("finished", [])
    assert tidying.rate_again(site.site) == 0


def test_an_unchanged_read_is_one_query_and_a_304(site, robo, ben):
    table, queries = its_turn(site, ben, robo), []
    for path in (table, ""):
        tag = robo.get(path).headers["ETag"]
        assert robo.get(path, {"If-None-Match": tag}).status_code == 304
    tag, database = robo.get(table).headers["ETag"], site.site.database
    honest = database.read_for_poll
    database.read_for_poll = lambda *given, **values: queries.append(1) or honest(*given, **values)
    event.listen(database.engine, "before_cursor_execute", lambda *_: queries.append(1))
    assert (robo.get(table, {"If-None-Match": tag}).status_code, len(queries)) == (304, 1)
    robo.move(table, site.info(table).move_count, "draw")
    assert robo.get(table, {"If-None-Match": tag}).json["legal"]


def test_a_token_is_shown_once_is_not_stored_and_opens_no_page(site, aki, robo):
    assert not soup(aki.get("/account")).select("#token")
    assert robo.token not in repr(site.everything_stored())
    assert (
        robo.client.get("/account", headers={"Authorization": f"Bearer {robo.token}"}).status_code
        == 303
    )
    assert refusal(aki.get("/api/v1/tables")) == (401, "unknown_token")
    assert site.stranger("Robo").enter("/login", password="").status_code == 422
    with pytest.raises(Forbidden):
        site.link_back_in("Robo")

    aki.post("/account/programs", program=robo.id, wish="replace", sure="on")
    assert robo.get().status_code == 401
    robo.token = soup(aki.get("/account")).select_one("#token")["value"]
    other = site.person("Ben").post("/account/programs", program=robo.id, wish="revoke", sure="on")
    assert (other.status_code, robo.get().status_code) == (409, 200)
    aki.post("/account/programs", program=robo.id, wish="revoke", sure="on")
    assert robo.get().status_code == 401


def test_it_is_blocked_and_deleted_with_its_owner(site, aki, robo, ben):
    table = its_turn(site, ben, robo)
    site.block("Aki")
    assert robo.get().status_code == 401
    site.unblock("Aki")
    assert robo.get().json["tables"][0]["stand_in"]
    assert robo.join(table).json["legal"]
    aki.enter("/login")
    aki.post("/account/delete", password=PASSWORD)
    assert robo.get().status_code == 401
    assert not any(name in repr(site.everything_stored()) for name in ("Robo", "Aki"))


def test_it_sits_at_a_listed_table_only_when_invited_by_name(site, robo, ben):
    listed = ben.open_table(listed="true")
    assert refusal(robo.join(listed)) == (403, "forbidden")
    its_turn(site, ben, robo)
    ben.post(f"{listed}/invite", opponent="robo")
    assert "Robo (Aki's program)" in text_of(ben.get(listed), "#invited")
    assert [one["seated"] for one in robo.get().json["tables"]] == [True, False]
    assert robo.join(listed).status_code == 200
    ben.post(f"{listed}/leave")
    assert site.info(listed).status == "cancelled"


def test_an_owner_and_a_program_never_share_a_table_with_a_third_person(site, aki, robo, ben):
    twin, bens = Program(site, aki, "Twin"), Program(site, ben, "Gizmo")
    own, shared, others = (host.open_table(seats=5) for host in (aki, aki, ben))
    assert (robo.join(own).status_code, twin.join(own).status_code) == (200, 200)
    assert (ben.post(f"{own}/join").status_code, bens.join(own).status_code) == (409, 409)
    ben.post(f"{shared}/join")
    assert refusal(robo.join(shared)) == (409, "conflict")
    assert robo.join(others).status_code == 200
    assert (aki.post(f"{others}/join").status_code, twin.join(others).status_code) == (409, 409)


def test_a_program_has_no_vote_on_abandoning(site, robo, ben):
    table = its_turn(site, ben, robo)
    ben.post(f"{table}/abandon", agree="true", sure="on")
    assert robo.get(table).json["status"] == "abandoned"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"\xff", 400),
        (b"[" * 4000, 400),
        (b'{"version": 0, "move": "draw", "more": ' + b"[" * 4000, 400),
        (b'{"version": "0", "move": "draw"}', 400),
        (b'{"version": -1, "move": "draw"}', 400),
        (b'{"version": 0, "move": "\\ud800"}', 400),
        (b'{"version": ' + b"9" * 30 + b', "move": "draw"}', 409),
        (b'{"version": 0, "move": "\\u0000"}', 422),
        (b" " * 4097, 413),
    ],
    ids=range(10),
)
def test_a_bad_body_gets_a_json_error(site, robo, body, status):
    table, _ = site.sit_down(example("high-4", 0))
    assert refusal(robo.call("POST", f"{table}/move", data=body))[0] == status


def test_other_errors_are_json_too(site, robo):
    assert refusal(robo.get("/t/nowhere")) == refusal(robo.get("/t/a/b/c")) == (404, "not_found")
    assert refusal(robo.call("DELETE")) == (405, "wrong_method")
    object.__setattr__(site.settings, "rate_limits", True)
    answers = [robo.get() for _ in range(601)]
    assert (answers[-2].status_code, refusal(answers[-1])) == (200, (429, "too_many_calls"))
    assert answers[-1].headers["Retry-After"] == "1"


def test_a_yes_to_replacing_a_token_cannot_end_the_next_token(site, aki):
    fields = {"program": Program(site, aki).id, "wish": "replace", "account": aki.id}
    sure = soup(aki.post("/account/programs", **fields)).select_one("[name=sure]")["value"]
    assert aki.post("/account/programs", sure=sure, **fields).status_code == 303
    token = soup(aki.get("/account")).select_one("#token")["value"]
    assert soup(aki.post("/account/programs", sure=sure, **fields)).select("#question-text")
    assert (
        aki.get("/api/v1/tables", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    )
