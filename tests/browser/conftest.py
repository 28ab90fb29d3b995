import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.player import Player
from tests.support.server import Server
from webapp.settings import DATABASE_FILE


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("there is no chromium on PATH")
    with sync_playwright() as playwright:
        # Real browsers keep pages for Back, which Playwright switches off by default.
        yield playwright.chromium.launch(
            executable_path=chromium, ignore_default_args=["--disable-back-forward-cache"]
        )


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Server(folder, rate_limits="off") as running:
        yield running, folder / DATABASE_FILE


@pytest.fixture
def server(shared_server):
    """Emptied and not restarted, since starting takes longer than most tests."""
    running, file = shared_server
    with closing(sqlite3.connect(file, timeout=30)) as database:
        database.executescript("PRAGMA foreign_keys = ON; DELETE FROM tables; DELETE FROM users;")
    return running


@pytest.fixture
def arrive(browser, server):
    """Opens a browser of its own for a person. None may meet a script error or another host."""
    players = []

    def new_player(name, **options):
        players.append(Player(browser, server.address, name, **options))
        return players[-1]

    yield new_player
    for player in players:
        player.page.context.close()
    assert [fault for player in players for fault in player.faults] == []
