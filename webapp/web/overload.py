"""Noticing that requests wait too long, and then answering polls with 503 so that moves get by."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

LONGEST_WAIT = 1.0
RETRY_AFTER = 5
BETWEEN_PROBES = 0.5
# Probes stop this many seconds after the last poll, so that an idle site stays idle.
PROBE_FOR = 10


def refusing_polls(app: WSGIApplication, waiting_time: Callable[[], float]) -> WSGIApplication:
    """Wrap an app, so that refusing a poll costs far less than answering it would."""

    def answer(request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if request["PATH_INFO"].endswith(("/poll", "/turns")) and waiting_time() > LONGEST_WAIT:
            # The page has the sentence for this, in its own language.
            respond(
                "503 Service Unavailable",
                [("Retry-After", str(RETRY_AFTER)), ("Content-Length", "0")],
            )
            return []
        return app(request, respond)

    return answer


class QueueProbe:
    """Times the server's queue, which Granian does not show, by sending it a small request."""

    def __init__(self, ip: str, port: int) -> None:
        self._ip, self._port = ip, port
        self._wanted_until = 0.0
        self._sent_at: float | None = None
        self._last_wait = 0.0
        threading.Thread(target=self._keep_probing, name="queue-probe", daemon=True).start()

    def waiting_time(self) -> float:
        """Say how many seconds a request now waits."""
        now, sent_at = time.monotonic(), self._sent_at
        self._wanted_until = now + PROBE_FOR
        return max(self._last_wait, 0 if sent_at is None else now - sent_at)

    def _keep_probing(self) -> None:
        while True:
            time.sleep(BETWEEN_PROBES)
            self._last_wait = self._probe() if time.monotonic() < self._wanted_until else 0.0
            self._sent_at = None

    def _probe(self) -> float:
        self._sent_at = sent_at = time.monotonic()
        with (
            suppress(OSError, HTTPException),
            closing(HTTPConnection(self._ip, self._port, timeout=PROBE_FOR)) as connection,
        ):
            connection.request("HEAD", "/static/icon.svg")
            connection.getresponse()
        return time.monotonic() - sent_at
