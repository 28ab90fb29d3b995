import os
import signal
from concurrent.futures import BrokenExecutor

import pytest

from webapp.worker.processes import ChildProcess


def test_a_child_that_hangs_is_replaced():
    with ChildProcess(patience=0.1) as child:
        with pytest.raises(BrokenExecutor):
            child.submit(signal.pause).result()
        assert child.submit(abs, -1).result() == 1


def test_thinking_happens_in_a_child_that_is_replaced_when_it_dies():
    with ChildProcess() as child:
        first = child.submit(os.getpid).result()
        with pytest.raises(BrokenExecutor):
            child.submit(os._exit, 1).result()
        assert len({os.getpid(), first, child.submit(os.getpid).result()}) == 3
