"""Locks on files and folders. The system frees one when its holder dies."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path

BETWEEN_TRIES = 0.001


@contextmanager
def locked(path: Path, timeout: float = inf, *, shared: bool = False) -> Iterator[None]:
    """Hold a lock on a path, which is made if need be. Raises TimeoutError after `timeout`."""
    # Imported late, since reading a record loads this module too, also on Windows.
    import fcntl

    deadline = time.monotonic() + timeout
    # Read-only, so that a file made by root's command does not lock the site's own user out.
    file = os.open(path, os.O_RDONLY | (0 if path.is_dir() else os.O_CREAT), 0o644)
    try:
        while True:
            try:
                fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    raise TimeoutError from None
                time.sleep(BETWEEN_TRIES)
        yield
    finally:
        os.close(file)


def is_locked(path: Path) -> bool:
    try:
        with locked(path, timeout=0):
            return False
    except TimeoutError:
        return True
