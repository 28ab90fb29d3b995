"""Doing a step again and again in a thread of its own."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)

WAIT_AFTER_FAULT = 1.0
# A step that takes longer is waiting for another server, and can be done again after a restart.
LONGEST_WAIT_TO_STOP = 10.0


@contextmanager
def repeating(
    name: str, step: Callable[[], object], idle_wait: float, wake: threading.Event | None = None
) -> Iterator[None]:
    """Run `step` again and again until the block ends.

    After a step that says it did nothing, wait for `idle_wait` seconds or for `wake`.
    """
    stopping, wake = threading.Event(), wake or threading.Event()

    def run() -> None:
        last_fault = None
        while not stopping.is_set():
            wake.clear()
            try:
                was_busy = step()
            except Exception as fault:
                # An outage would otherwise fill the log with one line a second.
                if type(fault) is not last_fault:
                    logger.exception("The %s failed, and will keep trying", name)
                last_fault = type(fault)
                stopping.wait(WAIT_AFTER_FAULT)
                continue
            if last_fault:
                logger.warning("The %s works again", name)
                last_fault = None
            if not was_busy:
                wake.wait(idle_wait)

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        wake.set()
        thread.join(LONGEST_WAIT_TO_STOP)
