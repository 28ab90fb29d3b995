"""The host's commands, run beside a site."""

import sqlite3
import stat
from contextlib import closing

import pytest
from sqlalchemy import select

from tests.support.circles import circle_of
from tests.support.games import example
from tests.support.site import DAY, PASSWORD, Harness, soup, text_of
from webapp.cli import main
from webapp.services.accounts import passwords
from webapp.services.admin import readmission
from webapp.store.schema import metadata

pytestmark = pytest.mark.both_databases


def path_of(link):
    return link.strip().removeprefix("http://127.0.0.1:8000")


def lasting(site):
    """Every row, less the columns that a restore changes on purpose."""
    changed = {"sign_in_key", "deal", "snapshot", "revision", "changed_at"}
    changed |= {"went_back_to", "may_call_off"}
    with site.site.database.read() as db:
        return {
            name: sorted(
                db.execute(select(*(one for one in table.c if one.name not in changed))), key=repr
            )
            for name, table in metadata.tables.items()
            if name != "restores"
        }


@pytest.mark.parametrize("onto", ["sqlite", "postgresql"])
def test_a_backup_restores_onto_either_database_with_every_row(site, host, tmp_path, onto, request):
    site.sit_down(example("high-4"))
    table, players = site.sit_down(example("psychic-short-4", 30))
    players[0].press(table, "chat", message="こんにちは")
    file, before = tmp_path / "a backup?.sqlite3", lasting(site)
    assert host("backup", file)[0] == 0
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert host("backup", file) == (1, f"fusefuda: Cannot write to {file}: It is there already.\n")

    url = request.getfixturevalue("postgres").new_database() if onto == "postgresql" else ""
    with closing(Harness(tmp_path / "new", seed=2, database_url=url)) as new:
        assert host("restore", file, at=new)[0] == 0
        assert lasting(new) == before
        assert host("check", at=new) == (0, "Tables checked: 2. With faults: 0.\n")
        mover = new.stranger(players[new.info(table).to_move].name)
        mover.enter("/login")
        assert mover.move(table, mover.legal(table)[0]).status_code == 303
        assert mover.press(table, "chat", message="again").status_code == 303
        new.person("Zoe").open_table(bots=2)

        status, said = host("restore", file, at=new)
        assert (status, "--replace" in said) == (1, True)
        signed_in = lasting(new)["sign_ins"][:-1]
        assert host("restore", file, "--replace", at=new)[0] == 0
        assert lasting(new) == before | {"sign_ins": signed_in}


@pytest.mark.parametrize("kind", ["missing", "text", "other", "cut short", "later"])
def test_a_bad_backup_is_refused_and_changes_nothing(site, aki, host, tmp_path, kind):
    file, before = tmp_path / "backup", site.everything_stored()
    if kind in ("cut short", "later"):
        host("backup", file)
    if kind in ("text", "cut short"):
        file.write_bytes(b"hello" * 500 if kind == "text" else file.read_bytes()[:20_000])
    elif kind != "missing":
        with closing(sqlite3.connect(file)) as other, other:
            later = "UPDATE alembic_version SET version_num = '9999'"
            other.execute(later if kind == "later" else "CREATE TABLE recipes (name)")
    status, said = host("restore", file, "--replace")
    assert (status, said.startswith("fusefuda: "), said.count("\n")) == (1, True, 1)
    assert site.everything_stored() == before


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE moves SET move = 'leave' WHERE number = 2", "move 2 is not legal"),
        ("UPDATE moves SET move = 'return' WHERE number = 2", "snapshot after move 2 differs"),
        ("UPDATE moves SET events = '[]' WHERE number = 5", "events of move 5 differ"),
        ("UPDATE moves SET snapshot = '{' WHERE number = 5", "cannot be read"),
        ("DELETE FROM moves WHERE number = 7", "not numbered 0 to 43"),
        ("UPDATE seats SET score = 99", "stored scores differ"),
        ("UPDATE tables SET status = 'playing'", "marked playing"),
    ],
)
def test_check_names_the_table_and_its_fault(site, host, damage, fault):
    table, _ = site.sit_down(example("high-4"))
    site.sql(damage)
    status, said = host("check")
    assert (status, said.startswith(table.removeprefix("/t/")), fault in said) == (1, True, True)


def test_a_reset_link_works_once_and_ends_other_sign_ins(site, aki, host):
    link, visitor = path_of(host("reset-link", "ＡＫＩ")[1]), site.stranger("Aki")
    assert visitor.post(link, new_password="a new password").status_code == 303
    assert visitor.post(link, new_password="yet another one").status_code == 404
    assert aki.get("/account").location.startswith("/login")
    assert aki.enter("/login", "a new password").status_code == 303
    assert host("reset-link", "Nobody") == (1, 'fusefuda: There is no account named "Nobody".\n')


def test_a_blocked_account_is_out_everywhere_and_holds_up_no_table(site, host):
    table, (rude, *_) = site.sit_down(example("high-4", 0))
    waiting, link = rude.open_table(), path_of(host("reset-link", rude.name)[1])
    assert host("block", rude.name)[0] == 0
    assert f"blocked\t{rude.name}\n" in host("accounts")[1]
    assert rude.post(f"{table}/chat", message="hey").location.startswith("/login")
    assert "blocked" in text_of(rude.enter("/login"), "#form-error")
    assert rude.post(link, new_password=PASSWORD).status_code == 404
    site.wait(60)
    assert (site.info(waiting).status, site.info(table).move_count > 0) == ("cancelled", True)
    host("unblock", rude.name)
    assert rude.enter("/login").status_code == 303
    assert rude.press(table, "take-back").status_code == 303


def test_listing_and_ending_tables(site, aki, host):
    waiting, running = (aki.open_table(bots=bots).removeprefix("/t/") for bots in (0, 2))
    assert {line.split()[0] for line in host("tables")[1].splitlines()} == {waiting, running}
    assert host("end-table", waiting[:6]) == (0, f"Table {waiting} is cancelled.\n")
    assert host("end-table", f"https://cards.example/t/{running}")[0] == 0
    assert "Abandoned" in text_of(aki.get(f"/t/{running}"), "#headline")
    assert [host("end-table", table)[0] for table in (running, "%%%%%%", "")] == [1, 1, 1]
    assert (host("tables")[1], len(host("tables", "--all")[1].splitlines())) == ("", 2)


def test_a_deleted_chat_line_leaves_the_open_pages(site, host):
    table, players = site.sit_down(example("high-4", 0))
    for message in ("fine", "rude"):
        players[0].press(table, "chat", message=message)
    poll = players[1].poll_address(table)
    number, _, text = host("chat", table)[1].splitlines()[1].split("\t")
    assert (text, host("delete-chat", number)[0], host("delete-chat", number)[0]) == ("rude", 0, 1)
    assert text_of(players[1].get(poll), "#chat-lines") == f"{players[0].name} fine"


def test_a_circles_line_is_listed_and_deleted(site, host):
    circle, (aki, ben) = circle_of(site, 2)
    ben.post(f"{circle}/chat", message="rude")
    poll = aki.poll_address(circle, "#circle")
    assert host("chat", f"https://cards.example{circle}#chat") == (0, "c1\tBen\trude\n")
    assert [host("delete-chat", line)[0] for line in ("1", "Ｃ1", "c1")] == [1, 0, 1]
    assert "rude" not in text_of(aki.get(poll), "#chat")


def test_a_host_is_made_and_dropped_and_must_have_a_password(site, aki, host):
    listed = aki.open_table(listed="true")
    site.guest("Mio", listed)
    assert "must have a password" in host("make-host", "Mio")[1]
    assert [host(*command)[0] for command in (("make-host", "aki"), ("unlist", listed))] == [0, 0]
    assert host("rename", "Mio", "Nao") == (0, "The account is renamed.\n")
    said = [one.p.text for one in soup(aki.get("/host/log")).select("#deeds li")]
    assert said == [
        "The account that is now Nao was renamed.",
        "A table of Aki's was taken off the lobby.",
        "Aki was made a host.",
    ]
    # Nothing else brings back a host who has forgotten their password.
    assert site.stranger().post(path_of(host("reset-link", "Aki")[1])).status_code == 303
    assert [host("drop-host", "Aki")[0] for _ in range(2)] == [0, 1]
    assert aki.get("/host").status_code == 404


@pytest.mark.parametrize("settings_for_site", [{"registration": "invitation"}])
def test_registration_by_invitation(site, host):
    link = path_of(host("invite", "--days", 2)[1])
    aki = site.stranger("Aki")
    assert [aki.enter(address).status_code for address in ("/register", link + "x")] == [403, 403]
    assert aki.enter(soup(aki.get(link)).select_one("main form")["action"]).status_code == 303
    tables = [aki.open_table(listed="true"), aki.open_table(bots=2), "/t/none", aki.open_table()]
    answers = [site.stranger("Ben").enter(f"/register?next={table}") for table in tables]
    assert [answer.status_code for answer in answers] == [403, 403, 403, 303]
    site.clock.now += 3 * DAY
    assert site.stranger("Chie").enter(link).status_code == 403


@pytest.mark.parametrize("settings_for_site", [{"registration": "closed"}])
def test_closed_registration(site, host, monkeypatch):
    link = path_of(host("invite")[1])
    assert "not taking new players" in text_of(site.stranger("Aki").enter(link), "main")
    monkeypatch.setenv("FUSEFUDA_REGISTRATION", "closed")
    assert host("invite") == (1, "fusefuda: This site is not taking new players.\n")


def test_a_mistyped_folder_does_not_become_a_site(site, aki, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("FUSEFUDA_DATABASE_URL", site.settings.database_url)
    assert main(["reset-link", "Aki", "--data", str(tmp_path / "typo")]) == 1
    assert ("no site" in capsys.readouterr().err, (tmp_path / "typo").exists()) == (True, False)


@pytest.mark.parametrize("command", ["backup", "check"])
def test_a_damaged_sqlite_file_is_reported_and_makes_no_backup(tmp_path, capsys, command):
    with closing(Harness(tmp_path)) as site:
        site.sit_down(example("high-4"))
        [(page,)] = site.sql("SELECT rootpage FROM sqlite_master WHERE name = 'moves'")
    with (tmp_path / "fusefuda.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"spilt tea" * 400)
    arguments = [str(tmp_path / "backup")] if command == "backup" else []
    assert main([command, *arguments, "--data", str(tmp_path)]) == 1
    assert capsys.readouterr().err.startswith("fusefuda: The database failed")
    assert not (tmp_path / "backup").exists()


@pytest.mark.parametrize("meanwhile", ["block", "reset"])
def test_a_password_change_undoes_no_block_or_reset(site, aki, host, monkeypatch, meanwhile):
    hash_new, link = passwords.hash_new, path_of(host("reset-link", "Aki")[1])

    def interrupted(*arguments):
        monkeypatch.setattr(passwords, "hash_new", hash_new)
        if meanwhile == "block":
            host("block", "Aki")
        else:
            readmission.use_link(
                site.site, link.rpartition("/")[2], "the owner's own", "", "a token"
            )
        return hash_new(*arguments)

    monkeypatch.setattr(passwords, "hash_new", interrupted)
    changed = aki.post("/account/password", current_password=PASSWORD, new_password="the thief's")
    assert changed.status_code == 409
    assert aki.get("/account").location.startswith("/login")
