"""`kill -9` in the middle of a circle's deal."""

import signal
import subprocess
import sys

import pytest

from tests.support.circles import circle_of, tables_of
from tests.support.server import environment

pytestmark = pytest.mark.both_databases

DEAL_AND_DIE = """
import os, signal, sys
from pathlib import Path
from webapp.games import TITLES
from webapp.services.circles import dealing
from webapp.services.seating.opening import Plan
from webapp.services.site import create_site
from webapp.settings import load_settings

folder, link, user_id = sys.argv[1:]
settings = load_settings(Path(folder), os.environ, "https://cards.example")
site = create_site(settings, [title.game for title in TITLES.values()])
start, started = dealing._start, []

def dying_at_the_second_table(*arguments):
    started.append(start(*arguments))
    if len(started) == 2:
        os.kill(os.getpid(), signal.SIGKILL)

dealing._start = dying_at_the_second_table
dealing.deal(site, link, int(user_id), Plan("high-high-high", 3), 2, at_once=False)
"""


def test_a_deal_that_is_killed_leaves_nothing_and_can_be_made_again(site, database):
    circle, people = circle_of(site, 9, hands_up=True)
    before = site.everything_stored()
    command = [sys.executable, "-c", DEAL_AND_DIE, site.folder, circle[3:], str(people[0].id)]
    ended = subprocess.run(command, env=environment(database_url=database), check=False)
    assert (ended.returncode, site.everything_stored()) == (-signal.SIGKILL, before)
    people[0].post(f"{circle}/deal", seats=3, games=2)
    assert len(tables_of(people[0], circle)) == 3
