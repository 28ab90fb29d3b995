"""A restore leaks nothing, revives nothing, and brings everyone back."""

import json
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from engine.lookahead import dice_from
from engine.records import replay, write_record
from engine.redeal import other_faces
from tests.contract.twins import running_game
from tests.support.circles import circle_of, enter
from tests.support.games import ALL_TITLES, HIGH, PSYCHIC, example, random_game, steps
from tests.support.programs import Program
from tests.support.server import fusefuda
from tests.support.site import DAY, HTMX, PASSWORD, Harness, soup, text_of
from webapp.services.admin import restoring
from webapp.settings import DATABASE_FILE
from webapp.web.sign_in import cookie_name

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.fixture
def backup(host, tmp_path_factory):
    def make():
        file = tmp_path_factory.mktemp("backups") / "site.sqlite3"
        assert host("backup", file)[0] == 0
        return file

    return make


@pytest.fixture
def restore(site, host):
    """Restores a backup, and starts the site again. Gives all that the command said."""

    def run(file, *flags):
        site.site.database.close()
        status, said = host("restore", file, *flags)
        assert status == 0, said
        site.restart()
        return said

    return run


def deal_at(site, table):
    return json.loads(site.sql("SELECT deal FROM tables WHERE id = ?", table[3:])[0][0])


def is_in(visitor):
    return visitor.get("/account").status_code == 200


@pytest.mark.parametrize("game", [PSYCHIC, HIGH])
@pytest.mark.parametrize("seed", range(12))
def test_another_deal_changes_nothing_that_anyone_has_seen(game, seed):
    record, coach = running_game(ALL_TITLES[game].game.rules, seed), ALL_TITLES[game].game.coach
    state, log = replay(record)
    faces = other_faces(coach, state, log, range(len(record.players)), dice_from(Random(seed)))
    again = replace(record, deal=coach.restack(record.deal, faces))
    for (one, told), (other, retold) in zip(steps(record), steps(again), strict=True):
        assert (one.table, one.dealer.seen, told) == (other.table, other.dealer.seen, retold)
    seen = state.dealer.face_up.union(*state.dealer.seen)
    assert all(faces[card] == state.dealer.faces[card] for card in seen)


@pytest.mark.both_databases
@pytest.mark.parametrize("name", ["psychic-short-4", "high-three-rounds-5"])
def test_a_game_that_went_on_is_dealt_again_and_can_be_called_off(
    site, host, backup, restore, name
):
    record = example(name)
    table, players = site.sit_down(replace(record, moves=record.moves[:12]))
    file, deal = backup(), deal_at(site, table)
    boards = [text_of(one.get(table), "#felt") for one in players]
    list(site.making_moves(table, players, record.moves))
    assert site.info(table).status == "finished"
    assert "went back: 1" in restore(file, "--replace")
    assert (deal_at(site, table) != deal, host("check")[0]) == (True, 0)
    assert [text_of(one.get(table), "#felt") for one in players] == boards
    assert soup(site.stranger().get(table)).select("#went-back time")
    mover = players[site.info(table).to_move]
    mover.move(table, mover.legal(table)[0])
    assert not soup(mover.get(table)).select("#went-back button")
    mover.press(table, "abandon", sure="on")
    assert site.info(table).status == "playing"
    other = next(one for one in players if one is not mover)
    other.post(f"{table}/abandon", **other.form_with(table, "#went-back button"), sure="on")
    assert (site.info(table).status, site.sql("SELECT * FROM ratings")) == ("abandoned", [])


def test_a_game_that_went_no_further_is_left_alone_unless_a_restore_hides_that(
    site, backup, restore
):
    still, _ = site.sit_down(example("high-4", 6))
    moved, players = site.sit_down(example("high-4", 6))
    file, deals = backup(), [deal_at(site, one) for one in (still, moved)]
    players[site.info(moved).to_move].move(moved, "draw")
    for _ in range(2):
        restore(file, "--replace")
        assert deal_at(site, still) == deals[0]
        assert deal_at(site, moved) not in deals
        deals.append(deal_at(site, moved))
    assert not soup(players[0].get(still)).select("#went-back")


def test_a_move_to_postgresql_leaves_every_game_alone(tmp_path, postgres, host):
    with ExitStack() as stack:
        old = stack.enter_context(closing(Harness(tmp_path / "old")))
        table, _ = old.sit_down(example("high-4", 6))
        host("backup", tmp_path / "file", at=old)
        new = stack.enter_context(
            closing(Harness(old.folder, database_url=postgres.new_database()))
        )
        assert "stays revoked" in host("restore", tmp_path / "file", at=new)[1]
        assert deal_at(new, table) == deal_at(old, table)


def test_a_game_that_cannot_be_dealt_again_is_abandoned(site, backup):
    record = random_game(ALL_TITLES["dare"].game.rules, 1)
    table, players = site.sit_down(replace(record, moves=()))
    file = backup()
    list(site.making_moves(table, players, record.moves))
    restoring.restore(site.site, file, site.settings.database_url, replace=True)
    assert site.info(table).status == "abandoned"


def test_a_tab_from_before_gets_the_new_position_and_its_move_is_not_made(site, backup, restore):
    table, players = site.sit_down(example("psychic-short-4", 0), pace="none")
    first = site.info(table).to_move
    mover, rival, file = players[first], players[(first + 1) % 4], backup()
    mover.move(table, "bid 1")
    poll, form = rival.poll_address(table), rival.form_with(table, "[value=fold]")
    home = rival.poll_address("/", "#lists")
    restore(file, "--replace")
    mover.move(table, "bid 2")
    assert "bid 2" in rival.get(poll, headers=HTMX).text
    assert rival.get(home, headers=HTMX).status_code == 200
    assert rival.post(f"{table}/move", move="fold", **form).status_code == 409


@pytest.mark.both_databases
@pytest.mark.parametrize("first_try", [False, True], ids=["at once", "after too old a backup"])
def test_what_was_revoked_stays_revoked(site, host, backup, restore, first_try):
    circle, (aki, ben, chie, dara, emile) = circle_of(site, 5)
    too_old, site.clock.now = backup(), site.clock.now + 1
    table, _ = site.sit_down(example("high-4", 0))
    lost, program = site.stranger("Aki"), Program(site, aki)
    lost.enter("/login")
    waiting, cancelled = aki.open_table(seats=5), aki.open_table()
    ben.post(f"{waiting}/join")
    aki.post(f"{table}/chat", message="An insult")
    upload = aki.upload(write_record(example("high-4", 2))).location
    reset = site.link_back_in("Émile")
    file, site.clock.now = backup(), site.clock.now + 1

    aki.post("/account/password", current_password=PASSWORD, new_password="a better one")
    aki.post("/account/programs", program=program.id, wish="revoke", sure="on")
    aki.post(f"{circle}/remove", member=ben.id, sure="on")
    aki.press(waiting, "remove")
    aki.post(f"{cancelled}/cancel")
    aki.post(upload.replace("review", "remove-upload"), sure="on")
    aki.post(f"{circle}/replace-link", sure="on")
    site.block("ちえ")
    host("delete-chat", site.sql("SELECT id FROM chat")[0][0])
    dara.post("/account/delete", password=PASSWORD)
    emile.post(reset, new_password="chosen anew")
    site.person("Zoe")
    if first_try:
        restore(too_old, "--replace")
    assert "stays revoked" in restore(file, "--replace")

    assert [*map(is_in, (aki, ben, emile, lost, chie, dara))] == [True] * 3 + [False] * 3
    assert lost.enter("/login").status_code == 422
    assert (program.get().status_code, lost.get(reset).status_code) == (401, 404)
    assert (lost.get(circle).status_code, aki.get(upload).status_code) == (404, 404)
    assert ben.post(f"{waiting}/join").status_code == 403
    assert site.info(cancelled).status == "cancelled"
    assert site.sql("SELECT user_id FROM members WHERE standing = 'removed'") == [(ben.id,)]
    assert not any(word in aki.get(table).text for word in ("An insult", "Dara"))
    assert {one.name: one.stand_in for one in site.info(table).sitters if one.stand_in} == {
        "ちえ": "for now",
        "": "for good",
    }


@pytest.mark.both_databases
def test_names_blocks_and_what_hosts_did_outlast_a_restore(site, host, backup, restore):
    hana, (table, (aki, ben, *_)) = site.host(), site.sit_down(example("high-4", 0))
    listed, waiting = ben.open_table(listed="true", name="Rude"), site.stranger()
    aki.post(f"{listed}/report")
    waiting.post("/back-in", username=ben.name)
    file, site.clock.now = backup(), site.clock.now + 1

    site.stranger().post(site.link_back_in(aki.name))
    aki.post("/account/name", username="Renamed")
    aki.post(f"/players/{ben.id}/block")
    hana.post("/host/unlist-table", table=listed[3:])
    hana.post("/host/report", report=1, delete="true")
    host("drop-host", "Hana")
    logged = site.sql("SELECT deed FROM host_log ORDER BY id")
    restore(file, "--replace")

    assert "as Renamed" in text_of(ben.get(table), "#let-ins")
    assert ben.post(f"{aki.open_table()}/join").status_code == 409
    assert (
        site.stranger().post("/register", username=aki.name, password=PASSWORD).status_code == 422
    )
    assert (hana.get("/host").status_code, site.info(listed).listed) == (404, False)
    assert "Rude" not in repr(site.everything_stored())
    assert not soup(waiting.get("/back-in")).select("#code")
    assert site.sql("SELECT deed FROM host_log ORDER BY id") == logged


def test_a_circles_webhook_note_and_void_result_stay_as_they_last_were(site, backup, restore):
    circle, people = circle_of(site, 3)
    aki = people[0]
    aki.post(f"{circle}/webhook", url="https://discord.com/api/webhooks/1/leaked")
    aki.post(f"{circle}/note", note="Rude")
    enter(aki, circle, people)
    file, site.clock.now = backup(), site.clock.now + 1
    aki.post(f"{circle}/webhook", url="")
    aki.post(f"{circle}/note", note="Polite")
    aki.press(circle, "void")
    restore(file, "--replace")
    assert not site.sql("SELECT * FROM circle_webhooks")
    page = soup(aki.get(circle))
    assert (page.select_one("#pinned").text.strip(), page.select("#standings")) == ("Polite", [])


def test_a_backup_alone_brings_a_guest_back_and_ends_every_link(site, aki, backup, tmp_path):
    mio = site.guest("Mio", aki.open_table())
    mio.post("/account/device")
    file, token = backup(), mio.cookies[cookie_name(site.site)]
    assert not any(
        secret.encode() in file.read_bytes() for secret in (token, site.settings.secret_key)
    )
    folder = tmp_path / "new"
    said = fusefuda("restore", file, "--data", folder).stdout
    assert "The secret key is new" in said
    assert "may have come back" in said
    with closing(Harness(folder, seed=2)) as new:
        browser = new.stranger()
        browser.cookies = mio.cookies
        assert text_of(browser.get("/account"), "h1") == "Mio"
        assert new.sql("SELECT * FROM device_links") == []


def test_another_sites_database_revokes_nothing(site, aki, host, backup, tmp_path):
    file = backup()
    with closing(Harness(tmp_path / "other", seed=2)) as other:
        other.sql("UPDATE site SET identity = 'another'")
        other.clock.now = site.clock.now + 1
        other.person("Test")
        assert "may have come back" in host("restore", file, "--replace", at=other)[1]
        other.restart()
        assert other.stranger("Aki").enter("/login").status_code == 303


@pytest.mark.parametrize("damage", [b"not a database" * 500, None])
def test_a_damaged_file_is_set_aside_and_its_links_end(tmp_path, host, damage):
    with closing(Harness(tmp_path / "own")) as site:
        site.person("Aki")
        reset = site.link_back_in("Aki")
        host("backup", tmp_path / "file", at=site)
        site.site.database.close()
        live = site.folder / DATABASE_FILE
        live.write_bytes(damage or live.read_bytes()[:20_000])
        said = host("restore", tmp_path / "file", at=site)[1]
        [kept] = site.folder.glob("fusefuda-damaged-*.sqlite3")
        assert (str(kept) in said, "key is new" in said) == (True, False)
        site.restart()
        assert (is_in(site.person("Aki")), site.stranger().get(reset).status_code) == (True, 404)


def test_a_second_restore_keeps_what_was_revoked_after_the_first(site, aki, ben, backup):
    def restore(file):
        site.wait(100)
        site.site.database.close()
        restoring.restore(site.site, file, site.settings.database_url, replace=True)
        site.restart()
        site.wait(100)

    older = backup()
    site.wait(100)
    chie, newer = site.person("Chie"), backup()
    site.wait(100)
    site.person("Dara")
    restore(older)
    # She gets the id that Chie has in the newer backup.
    newcomer, lost = site.person("Emi"), site.stranger("Aki")
    lost.enter("/login")
    aki.post("/account/password", current_password=PASSWORD, new_password="another password")
    site.block("Ben")
    restore(newer)
    assert [*map(is_in, (aki, chie, lost, ben, newcomer))] == [True, True, False, False, False]
    assert lost.enter("/login").status_code == 422


def test_days_away_that_were_set_after_the_backup_still_hold_the_clock(site, backup, restore):
    table, (mover, *_) = site.sit_down(example("high-4", 0), pace="1d")
    file = backup()
    mover.post("/account/away", until=date.fromtimestamp(site.clock() + 10 * DAY))
    restore(file, "--replace")
    site.wait(9 * DAY)
    assert not any(one.stand_in for one in site.info(table).sitters)
