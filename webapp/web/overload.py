"""Noticing that requests wait too long, and then answering polls with 503 so that moves get by."""

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from flask import Flask
from werkzeug.exceptions import ServiceUnavailable

from webapp.web.context import is_poll

LONGEST_WAIT = 1.0
RETRY_AFTER = 5
BETWEEN_PROBES = 0.25


def refuse_polls_when_overloaded(app: Flask, waiting_time: Callable[[], float]) -> None:
    """Guard the polls that reach Flask. A table's poll with no news is answered before that."""

    @app.before_request
    def check() -> None:
        if is_poll() and waiting_time() > LONGEST_WAIT:
            raise ServiceUnavailable(retry_after=RETRY_AFTER)


class QueueProbe:
    """Times the server's queue, which Granian does not show, by sending it a small request."""

    def __init__(self, ip: str, port: int) -> None:
        self._ip, self._port = ip, port
        self._wanted = threading.Event()
        self._sent_at: float | None = None
        self._last_wait = 0.0
        threading.Thread(target=self._keep_probing, name="queue-probe", daemon=True).start()

    def waiting_time(self) -> float:
        """Say how many seconds a request now waits. Probes are sent only while this is asked."""
        self._wanted.set()
        sent_at = self._sent_at
        return max(self._last_wait, 0 if sent_at is None else time.monotonic() - sent_at)

    def _keep_probing(self) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            self._sent_at = sent_at = time.monotonic()
            with (
                suppress(OSError, HTTPException),
                closing(HTTPConnection(self._ip, self._port, timeout=RETRY_AFTER)) as connection,
            ):
                connection.request("HEAD", "/static/icon.svg")
                connection.getresponse()
            self._last_wait, self._sent_at = time.monotonic() - sent_at, None
            time.sleep(BETWEEN_PROBES)
            if not self._wanted.is_set():
                self._last_wait = 0.0
