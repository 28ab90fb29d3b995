"""The release 18d83b8 itself makes a database, a backup, cookies and tabs. All go on working."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from benchmarks.load import release
from tests.browser.player import Player, next_to_move
from tests.support.games import HIGH, PSYCHIC
from tests.support.server import Client, Server, fusefuda

IS_IN_HISTORY = not subprocess.run(
    ["git", "cat-file", "-e", release.RELEASED], cwd=release.ROOT, capture_output=True
).returncode


@pytest.mark.skipif(not IS_IN_HISTORY, reason="needs the project's git history")
def test_what_the_last_release_made_goes_on_working(tmp_path, browser):
    old_code, data, backup = (
        release.unpack(tmp_path / "old"),
        tmp_path / "data",
        tmp_path / "backup",
    )
    with Server(data, cwd=old_code) as old:
        zoe = Client(old)
        zoe.register("Zoe")
        finished = zoe.open_table(game=HIGH, seats=3, bots=2, level="easy")
        zoe.finish(finished)
        record = json.loads(zoe.fetch(f"{finished}/record.json"))
        players = [Player(browser, old.address, name) for name in ("Aki", "Ben", "Chie")]
        invitation = players[0].register().open_table(seats=3, game=PSYCHIC)
        for guest in players[1:]:
            guest.register().page.goto(invitation)
            with guest.page.expect_navigation():
                guest.page.click("#table button.primary")
        next_to_move(players).move("bid 1")
        for player in players:
            player.page.fill("#message", "half typed")
            player.page.evaluate("window.neverReloaded = true")
        assert fusefuda("backup", backup, "--data", data, cwd=old_code).returncode == 0
    assert not (old_code / "webapp/web").exists(), "that was the old code"

    with Server(data, old.port):
        assert json.loads(zoe.fetch(f"{finished}/record.json")) == record
        assert zoe.page("/account").select_one("h1").text == "Zoe"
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

    restored = tmp_path / "restored"
    assert fusefuda("restore", backup, "--data", restored).returncode == 0
    assert fusefuda("check", "--data", restored).stdout == "Tables checked: 2. With faults: 0.\n"
