import os
import time
from contextlib import closing
from datetime import date

import pytest

from tests.support.receivers import Mailbox
from tests.support.server import Client, Server, free_port, fusefuda, wait_for
from tests.support.site import DAY, Harness
from webapp.services.admin import nightly_backups


def topics(lines, state):
    return [line.split()[1].rstrip(":") for line in lines if line.startswith(state)]


def test_a_fresh_site_passes_with_the_settings_that_it_really_has(tmp_path):
    with Server(tmp_path, registration="closed", secret_key="s" * 32) as server:
        wait_for(lambda: Client(server).status("/healthz/worker") == 200)
        done = fusefuda("doctor", "--data", tmp_path, registration="open")
    lines = done.stdout.splitlines()
    assert (done.returncode, len(topics(lines, "ok"))) == (0, len(lines))
    named = " ".join(dict.fromkeys(topics(lines, "ok")))
    assert named == "settings database space address backup worker mail pushes"
    assert "FUSEFUDA_REGISTRATION=closed" in lines[0]
    assert "s" * 32 not in done.stdout


@pytest.mark.parametrize(
    ("name", "value", "topic", "advice"),
    [
        ("PUBLIC_URL", "https://cards.example", "address", "Set FUSEFUDA_PROXIES=1"),
        ("PROXIS", "1", "settings", "Did you mean FUSEFUDA_PROXIES?"),
        ("BACKUPS", "off", "settings", "is not a setting"),
        ("DAILY_BACKUPS", "many", "settings", "from 0 to 365"),
        ("DATABASE_URL", "postgresql:///none?host=/nowhere", "database", "Cannot open"),
    ],
)
def test_a_trouble_is_named_with_its_remedy(site, run, monkeypatch, name, value, topic, advice):
    monkeypatch.setenv(f"FUSEFUDA_{name}", value)
    status, lines, _ = run("doctor", "--data", site.folder)
    assert (status, topics(lines, "trouble")) == (1, [topic])
    assert advice in "".join(lines)


def test_an_old_backup_is_a_trouble(site, aki, run):
    night = nightly_backups.last_night(site.settings, time.time() - 3 * DAY)
    nightly_backups.make(site.settings, night)
    assert "the last backup is 3 days old" in "".join(run("doctor", "--data", site.folder)[1])


def test_a_proxy_in_front_of_links_to_this_computer_is_noted(tmp_path):
    def said():
        return fusefuda("doctor", "--data", tmp_path).stdout

    with Server(tmp_path, flags=["--no-worker"]) as server:
        Client(server).fetch("/")
        assert "through a proxy" not in said()
        Client(server).fetch("/", None, {"X-Forwarded-For": "203.0.113.9"})
        assert f"through a proxy, but links lead to {server.address}. Set FUSEFUDA_PUB" in said()


def test_mail_is_tried_and_sent_only_when_asked(site, run, monkeypatch):
    monkeypatch.setenv("FUSEFUDA_MAIL_FROM", "site@cards.example")
    with closing(Mailbox()) as mailbox:
        monkeypatch.setenv("FUSEFUDA_SMTP_URL", mailbox.url)
        assert (run("doctor", "--data", site.folder)[0], mailbox.take()) == (0, [])
        assert run("doctor", "--data", site.folder, "--test-mail", "me@mail.example")[0] == 0
        assert [message["To"] for message in mailbox.take()] == ["me@mail.example"]
    monkeypatch.setenv("FUSEFUDA_SMTP_URL", f"smtp://127.0.0.1:{free_port()}")
    assert topics(run("doctor", "--data", site.folder)[1], "trouble") == ["mail"]


@pytest.mark.parametrize("harm", ["emptied", "damaged"])
def test_a_database_that_is_lost_or_damaged_does_not_pass(tmp_path, run, harm):
    with closing(Harness(tmp_path)) as site:
        site.person("Aki")
        nightly_backups.make(site.settings, date.today())
        [(page,)] = site.sql("SELECT rootpage FROM sqlite_master WHERE name = 'seats'")
    with (tmp_path / "fusefuda.sqlite3").open("r+b") as file:
        if harm == "emptied":
            file.truncate()
        else:
            file.seek((page - 1) * 4096)
            file.write(b"\xff" * 4096)
    status, lines, _ = run("doctor", "--data", tmp_path)
    assert (status, topics(lines, "trouble"), "restore" in lines[-1]) == (1, ["database"], True)
    if harm == "emptied":
        assert "fusefuda restore" in fusefuda("serve", "--port", 0, "--data", tmp_path).stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can write in another user's folder")
def test_what_root_restores_belongs_to_the_folders_owner(site, aki, run, tmp_path):
    folder = tmp_path / "theirs"
    folder.mkdir()
    os.chown(folder, 4321, 4321)
    run("backup", tmp_path / "backup", "--data", site.folder)
    assert run("restore", tmp_path / "backup", "--data", folder)[0] == 0
    assert {file.stat().st_uid for file in folder.iterdir()} == {4321}
