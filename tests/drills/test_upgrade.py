"""Earlier releases themselves make databases, backups, cookies and tabs. All go on working."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.load import release
from tests.browser.player import Player, next_to_move, seat_friends
from tests.support.games import HIGH, PSYCHIC
from tests.support.server import Client, Server, fusefuda, wait_for
from tests.support.site import PASSWORD, Harness, text_of

IS_IN_HISTORY = not subprocess.run(
    ["git", "cat-file", "-e", release.RELEASED], cwd=release.ROOT, capture_output=True
).returncode


pytestmark = pytest.mark.skipif(not IS_IN_HISTORY, reason="needs the project's git history")


def name_of(client):
    return client.page("/account").select_one("h1").text


def guest(server, link, name):
    client = Client(server)
    client.submit(client.page(link).select_one("main form"), username=name)
    return client


def leave_in_turn(table, clients, quitters=0):
    """Finish High!High?High!!. The first to leave get the better tiles, and then hand over."""
    for turn in range(len(clients)):
        [mover] = [one for one in clients if one.page(table).select_one("[value=leave]")]
        mover.submit(
            mover.page(table).select_one("[value=leave]").find_parent("form"), move="leave"
        )
        if turn < quitters:
            mover.fetch(f"{table}/hand-over", {"csrf_token": mover.token(), "sure": "on"})
    return mover


def test_what_the_last_release_made_goes_on_working(tmp_path, browser):
    old_code, data, backup = (
        release.unpack(tmp_path / "old"),
        tmp_path / "data",
        tmp_path / "old.db",
    )
    with Server(data, cwd=old_code) as old:
        zoe = Client(old)
        zoe.register("Zoe")
        circle = zoe.submit(zoe.page("/circles/new").select_one("main form"), name="Fridays")
        members = [zoe, guest(old, circle, "Mio"), guest(old, circle, "Nao")]
        for one in members:
            one.fetch(f"{circle}/ready", {"csrf_token": one.token()})
        zoe.fetch(f"{circle}/deal", {"csrf_token": zoe.token(), "game": HIGH, "games": 2})
        finished = zoe.path
        stayer = leave_in_turn(finished, members, quitters=2)
        record, winner = json.loads(zoe.fetch(f"{finished}/record.json")), name_of(stayer)
        players = [Player(browser, old.address, name) for name in ("Aki", "Ben", "Chie")]
        seat_friends(players, game=PSYCHIC)
        next_to_move(players).move("bid 1")
        for player in players:
            player.page.fill("#message", "half typed")
            player.page.evaluate("window.neverReloaded = true")
        assert fusefuda("backup", backup, "--data", data, cwd=old_code).returncode == 0
    with closing(sqlite3.connect(backup)) as stored:
        tokens = [token for (token,) in stored.execute("SELECT token FROM sign_ins")]
    unconverted = members[2].cookie()

    with Server(data, old.port) as new:
        assert fusefuda("backup", tmp_path / "new.db", "--data", data).returncode == 0
        assert json.loads(zoe.fetch(f"{finished}/record.json")) == record
        assert [*map(name_of, members)] == ["Zoe", "Mio", "Nao"]
        best = [cell.text for cell in zoe.page("/standings").select(f"#{HIGH} tbody tr")[0]][:4]
        assert best == [winner, "1", "1", "1.00"]
        [cookie_name] = re.findall(r"fusefuda_sign_in\w+", zoe.cookie())
        for token in tokens:
            assert "Sign in" in Client(new).fetch("/", None, {"Cookie": f"{cookie_name}={token}"})
        leave_in_turn(
            wait_for(lambda: zoe.page(circle).select_one("#tables .listings a"))["href"], members
        )
        for move in ("bid 2", "fold", "fold"):
            next_to_move(players).move(move)
        for player in players:
            player.poll()
            expect(player.page.locator("#log h3")).to_have_count(2)
            assert player.differs_from_a_fresh_page() is None
            assert player.page.input_value("#message") == "half typed"
            assert (player.page.evaluate("window.neverReloaded"), player.faults) == (True, [])
            with player.page.expect_navigation():
                player.page.fill("#message", "")
            player.page.context.close()

    # The server is lost with its key. Then the old backup is restored, and the key put in late.
    assert fusefuda("restore", tmp_path / "new.db", "--data", tmp_path / "keyless").returncode == 0
    with Server(tmp_path / "keyless", old.port, flags=["--no-worker"]):
        assert name_of(members[1]) == "Mio"
    restored = tmp_path / "restored"
    assert "only with the secret key" in fusefuda("restore", backup, "--data", restored).stdout
    with Server(restored, old.port, flags=["--no-worker"]):
        assert "Sign in" in members[1].fetch("/")
    assert fusefuda("check", "--data", restored).stdout.endswith("With faults: 0.\n")
    shutil.copy(data / "secret-key", restored)
    with Server(restored, old.port, flags=["--no-worker"]) as new:
        assert name_of(members[1]) == "Mio"
        assert "Nao" in Client(new).fetch("/account", None, {"Cookie": unconverted})


SEASONS = """
import json, sys
from contextlib import closing
from pathlib import Path
from tests.support.circles import circle_of, everyone_leaves, tables_of
from tests.support.site import Harness

with closing(Harness(Path(sys.argv[1]))) as site:
    circle, people = circle_of(site, 7)
    for name, groups in (("Tied", [(0, 6)]), ("Uneven", [(0, 7), (0, 5), (2, 6), (1, 4)])):
        for group in groups:
            for person in people[slice(*group)]:
                person.post(circle + "/ready")
            people[0].post(circle + "/deal", game="high-high-high", seats=3)
            for table in tables_of(people[0], circle):
                everyone_leaves(site, table)
        people[0].post(circle + "/season", name=name)
    pages = [f"{circle}/standings{it}?season={at}" for at in (1, 2) for it in (".csv", "")]
    print(json.dumps({page: people[0].get(page).text for page in pages}))
"""


def test_seasons_of_the_last_release_keep_their_order_and_their_champions(tmp_path):
    old_code, data = release.unpack(tmp_path / "old"), tmp_path / "data"
    helpers = subprocess.check_output(
        ["git", "archive", release.RELEASED, "tests"], cwd=release.ROOT
    )
    subprocess.run(["tar", "x"], input=helpers, cwd=old_code, check=True)
    pages = json.loads(subprocess.check_output([sys.executable, "-c", SEASONS, data], cwd=old_code))
    with closing(Harness(data, seed=2)) as site:
        aki, champions = site.stranger("Aki"), []
        aki.enter("/login")
        aki.post(next(iter(pages)).partition("/standings")[0] + "/ranking", ranking="best", count=1)
        for page, before in pages.items():
            if ".csv" in page:
                assert aki.get(page).text == before
            else:
                champions.append(text_of(aki.get(page), "#champion"))
                assert champions[-1] == text_of(SimpleNamespace(text=before), "#champion")
        assert ", " in champions[0]


@pytest.mark.thorough
def test_a_database_from_the_first_release_opens(tmp_path):
    with Server(tmp_path / "data", cwd=release.unpack(tmp_path / "old", "18d83b8")) as old:
        zoe = Client(old)
        zoe.register("Zoe")
        table = zoe.open_table(game=HIGH, seats=3, bots=2, level="easy")
        zoe.finish(table)
        record = zoe.fetch(f"{table}/record.json")
    with Server(tmp_path / "data", old.port):
        zoe.submit(zoe.page("/login").select_one("main form"), username="Zoe", password=PASSWORD)
        assert json.loads(zoe.fetch(f"{table}/record.json")) == json.loads(record)
        assert zoe.page("/players/1").select_one("#against-bots td").text == "1"
