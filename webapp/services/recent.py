"""Keeping what was just read, for the few seconds in which it is likely to be asked for."""

import threading
from typing import Any

from cachetools import TTLCache

MOST_KEPT = 256
SECONDS_KEPT = 5


class Recent:
    """A small cache that threads share. Its user must check that what it gets is still true."""

    def __init__(self) -> None:
        self._kept: TTLCache[str, Any] = TTLCache(MOST_KEPT, SECONDS_KEPT)
        self._lock = threading.Lock()

    def get(self, key: str) -> Any:
        with self._lock:
            return self._kept.get(key)

    def keep(self, key: str, value: object) -> None:
        with self._lock:
            self._kept[key] = value
