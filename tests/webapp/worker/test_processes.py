import os
import signal
import time
from concurrent.futures import BrokenExecutor
from pathlib import Path

import pytest

from tests.support.server import wait_for
from webapp.worker import processes
from webapp.worker.processes import Children


def test_a_child_that_is_frozen_or_dies_is_replaced():
    with Children(patience=1) as children:
        first = children.submit(os.getpid).result()
        os.kill(first, signal.SIGSTOP)
        with pytest.raises(BrokenExecutor):
            children.submit(abs, -1).result()
        second = children.submit(os.getpid).result()
        with pytest.raises(BrokenExecutor):
            children.submit(os._exit, 1).result()
        assert len({os.getpid(), first, second, children.submit(os.getpid).result()}) == 4


def test_work_goes_on_beside_a_long_thought():
    with Children(patience=60, most=2) as children:
        long = children.submit(time.sleep, 60)
        assert children.submit(abs, -1).result() == 1
        assert not long.done()


def test_an_idle_child_ends_and_leaves_no_zombie(monkeypatch):
    monkeypatch.setattr(processes, "LONGEST_IDLE", 0.5)
    with Children(patience=60) as children:
        entry = Path(f"/proc/{children.submit(os.getpid).result()}")
        assert entry.exists()
        wait_for(lambda: not entry.exists(), seconds=10)
