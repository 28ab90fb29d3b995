import os
import signal
import time
from concurrent.futures import BrokenExecutor

import pytest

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
