import os
import signal
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError

import pytest

from tests.support.games import HIGH
from tests.support.server import (
    FUSEFUDA,
    Client,
    Server,
    environment,
    fusefuda,
    is_closed,
    wait_for,
)
from tests.support.site import HTMX
from webapp.cli.page_server import SECONDS_TO_STOP


def test_bots_and_sign_ins_go_on_after_a_kill(tmp_path):
    with Server(tmp_path / "data", bot_delay=600) as first:
        aki = Client(first)
        assert aki.fetch("/healthz") == "ok\n"
        aki.register("Aki")
        table = aki.open_table(game=HIGH, seats=3, bots=2)
        first.process.kill()
        wait_for(lambda: is_closed(first.port))
    with Server(tmp_path / "data", first.port) as second:
        assert "Aki" in aki.finish(table).text
    assert second.process.returncode == 0
    assert stat.S_IMODE((tmp_path / "data" / "secret-key").stat().st_mode) == 0o600


def refusal(tmp_path, port=0, **settings):
    done = fusefuda("serve", "--port", port, "--data", tmp_path, **settings)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


def test_a_port_in_use_is_refused(tmp_path):
    with Server(tmp_path) as first:
        assert "Cannot listen" in refusal(tmp_path, first.port)


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"bot_delay": "soon"}, "FUSEFUDA_BOT_DELAY"),
        ({"bot_delay": "nan"}, "FUSEFUDA_BOT_DELAY"),
        ({"database_url": "nonsense"}, "Cannot open the database"),
        ({"database_url": "postgresql://me:hunter2@/none?host=/nowhere"}, "Cannot open the"),
        ({"registration": "maybe"}, "one of open, invitation, closed"),
        ({"games_off": "chess"}, "FUSEFUDA_GAMES_OFF names chess"),
        ({"secret_key": "short"}, "at least 32"),
        ({"public_url": "https://cards.example/deep"}, "with no path"),
        ({"backup_hour": "24"}, "FUSEFUDA_BACKUP_HOUR"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, settings, sentence):
    assert sentence in refusal(tmp_path, **settings)


def test_sigterm_finishes_the_request_in_hand_and_waits_for_no_idle_tab(tmp_path):
    with Server(tmp_path) as server, closing(HTTPConnection("127.0.0.1", server.port)) as idle:
        idle.request("GET", "/healthz")
        idle.getresponse().read()
        aki = Client(server)
        aki.register("Aki")
        token = aki.page("/tables/new").select_one("[name=csrf_token]")["value"]
        with (
            closing(sqlite3.connect(tmp_path / "fusefuda.sqlite3")) as other,
            ThreadPoolExecutor() as pool,
        ):
            other.execute("BEGIN IMMEDIATE")
            held_up = pool.submit(aki.fetch, "/tables/new", {"csrf_token": token}, HTMX)
            assert not wait([held_up], timeout=1).done
            server.process.terminate()
            assert not wait([held_up], timeout=1).done
            other.rollback()
            held_up.result()
            assert other.execute("SELECT count(*) FROM tables").fetchone() == (1,)
        assert server.process.wait(SECONDS_TO_STOP - 5) == 0


@pytest.mark.thorough
def test_pages_without_a_worker_and_a_worker_without_pages(tmp_path):
    # The worker finds this setting in the data folder.
    with Server(tmp_path, flags=["--no-worker"], bot_delay=0) as server:
        aki = Client(server)
        aki.register("Aki")
        table = aki.open_table(game=HIGH, seats=3, bots=2)
        with pytest.raises(HTTPError, match="503"):
            aki.fetch("/healthz/worker")
        command = [*FUSEFUDA, "worker", "--data", tmp_path]
        with subprocess.Popen(command, env=environment()) as worker:
            try:
                assert "Aki" in aki.finish(table).text
                assert aki.fetch("/healthz/worker") == "ok\n"
            finally:
                worker.terminate()
        assert worker.returncode == 0


def test_ctrl_c_stops_it_without_waiting_for_the_kill_timeout(tmp_path):
    with Server(tmp_path) as server, closing(HTTPConnection("127.0.0.1", server.port)) as idle:
        idle.request("GET", "/healthz")
        idle.getresponse().read()
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(SECONDS_TO_STOP - 5) == 0


def test_commands_use_the_running_sites_settings_or_refuse(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"
    with Server(
        data, database_url=f"sqlite:///{tmp_path}/other?timeout=5&cached_statements=9"
    ) as server:
        Client(server).register("Aki")
        assert "Aki" in fusefuda("accounts", "--data", data).stdout
        cut_short = fusefuda("backup", backup, "--data", data, database_url="sqlite:///other")
        assert (cut_short.returncode, "differs from" in cut_short.stderr) == (1, True)
        assert "differs from" in refusal(data, database_url="sqlite:///other")
        assert fusefuda("backup", backup, "--data", data).returncode == 0
        restored = fusefuda("restore", backup, "--replace", "--data", data)
        assert (restored.returncode, "Stop it first" in restored.stderr) == (1, True)
    assert stat.S_IMODE((data / "settings.json").stat().st_mode) == 0o600
    assert "last ran with FUSEFUDA_DATABASE_URL" in refusal(data)
    assert not (data / "fusefuda.sqlite3").exists()


@pytest.mark.thorough
def test_two_sites_on_one_computer_keep_their_sign_ins(tmp_path):
    with Server(tmp_path / "one") as one, Server(tmp_path / "other") as other:
        browser = Client(one)
        for server, name in ((one, "Aki"), (other, "Ben")):
            browser.address = server.address
            browser.register(name)
        for server, name in ((one, "Aki"), (other, "Ben")):
            browser.address = server.address
            assert browser.page("/account").h1.text == name


@pytest.mark.thorough
def test_under_nohup_it_outlives_a_hangup_and_any_of_its_processes(tmp_path):
    with Server(tmp_path, command=["nohup", *FUSEFUDA]) as server:
        aki = Client(server)
        aki.register("Aki")
        pages = server.child("pages")
        os.killpg(server.process.pid, signal.SIGHUP)
        assert (aki.status("/healthz"), server.child("pages")) == (200, pages)
        for _ in range(2):
            server.child("pages").kill()
            wait_for(lambda: aki.status("/healthz") == 200)
        server.child("bots").kill()
        assert "Aki" in aki.finish(aki.open_table(game=HIGH, seats=3, bots=2)).text
        server.child("bots").suspend()
    assert server.process.returncode == 0


@pytest.mark.parametrize("command", ["serve", "worker", "arena"])
def test_on_windows_it_says_to_use_wsl(run, monkeypatch, command):
    monkeypatch.setitem(sys.modules, "resource", None)
    status, _, said = run(command, "--port", "1")
    assert (status, "WSL" in said[0]) == (1, True)
