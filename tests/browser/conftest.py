import sqlite3
from contextlib import closing

import pytest

from tests.browser.player import Player, arrivals
from tests.browser.stage import Stage
from tests.support.server import Server
from webapp.settings import DATABASE_FILE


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
        emptying = (f"DELETE FROM {name};" for name in ("circles", "tables", "users"))
        database.executescript(" ".join(["PRAGMA foreign_keys = ON;", *emptying]))
    return running


@pytest.fixture
def arrive(request, server):
    wanted = "whole_browser" if "whole_browser" in request.fixturenames else "browser"
    browser = request.getfixturevalue(wanted)
    with arrivals(browser, server.address) as new_player:
        yield new_player


@pytest.fixture(scope="session")
def stage(tmp_path_factory):
    with Stage(tmp_path_factory.mktemp("stage")) as running:
        yield running


@pytest.fixture
def visit(browser, stage):
    """Opens a page for the stage, which its tests must leave as they found it."""
    players = []

    def open_page(viewport, **options):
        players.append(
            Player(browser, stage.address, None, viewport, reduced_motion="reduce", **options)
        )
        return players[-1].page

    yield open_page
    for player in players:
        player.page.context.close()
    assert [fault for player in players for fault in player.faults] == []
