import os
import signal
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from pathlib import Path

import pytest

from tests.support.server import wait_for
from webapp.worker import processes
from webapp.worker.processes import ProcessPool


def test_a_child_that_is_frozen_or_dies_is_replaced():
    with ProcessPool(timeout=1) as children:
        first = children.submit(os.getpid).result()
        os.kill(first, signal.SIGSTOP)
        with pytest.raises(BrokenExecutor):
            children.submit(abs, -1).result()
        second = children.submit(os.getpid).result()
        with pytest.raises(BrokenExecutor):
            children.submit(os._exit, 1).result()
        assert len({os.getpid(), first, second, children.submit(os.getpid).result()}) == 4


def test_work_goes_on_beside_a_long_thought():
    with ProcessPool(timeout=60, most=2) as children:
        long = children.submit(time.sleep, 60)
        assert children.submit(abs, -1).result() == 1
        assert not long.done()


def test_an_idle_child_ends_and_leaves_no_zombie(monkeypatch):
    monkeypatch.setattr(processes, "LONGEST_IDLE", 0.5)
    with ProcessPool(timeout=60) as children:
        entry = Path(f"/proc/{children.submit(os.getpid).result()}")
        assert entry.exists()
        wait_for(lambda: not entry.exists(), seconds=10)


def test_neither_the_pages_nor_the_worker_import_what_only_some_jobs_need(tmp_path):
    program = """
import pickle, sys
from pathlib import Path
from webapp.cli import server
from webapp.factory import create_app
from webapp.games import GAMES, TITLES
from webapp.services.site import create_site
from webapp.settings import load_settings
create_app(create_site(load_settings(Path(sys.argv[1]), {}, "http://x"), GAMES), TITLES)
pickle.dumps([(game.bots, game.coach) for game in GAMES])
print(sorted({"numpy", "cryptography", "alembic", "psycopg"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True) == "[]\n"
