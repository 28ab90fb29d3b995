"""Doing a step again and again in a thread of its own."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)

WAIT_AFTER_FAULT = 1.0


@contextmanager
def repeating(
    name: str, step: Callable[[], object], idle_wait: float, wake: threading.Event
) -> Iterator[None]:
    """After a step that says it did nothing, wait for `idle_wait` seconds or for `wake`."""
    stopping = threading.Event()

    def run() -> None:
        while not stopping.is_set():
            wake.clear()
            try:
                if not step():
                    wake.wait(idle_wait)
            except Exception:
                logger.exception("The %s failed, and will try again", name)
                stopping.wait(WAIT_AFTER_FAULT)

    thread = threading.Thread(target=run, name=name)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        wake.set()
        thread.join()
