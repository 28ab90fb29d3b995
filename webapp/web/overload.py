"""Letting requests in a few at a time, and answering 503 once a queue of them will not clear."""

import threading
from collections.abc import Callable

from flask import Flask
from werkzeug.exceptions import ServiceUnavailable

from webapp.web.context import is_poll, this_request

THREADS = 32
"""For the server to run. Most only hold a place in a queue, so that its length is known here."""
LONG_QUEUE = 12
RETRY_AFTER = 5

_LANE = "fusefuda.lane"


class Lane:
    """A queue of requests, of which a few run at once.

    A burst only waits. Once the lane has been busy for `patience` seconds on end, whatever finds
    the queue long is refused.
    """

    def __init__(self, at_once: int, patience: float, clock: Callable[[], float]) -> None:
        self._at_once, self._patience, self._clock = at_once, patience, clock
        self._running = threading.Semaphore(at_once)
        self._counting = threading.Lock()
        self._in_hand, self._last_free_at = 0, 0.0

    def enter(self) -> None:
        """Wait for a turn to run, or raise ServiceUnavailable."""
        with self._counting:
            if self._in_hand < self._at_once:
                self._last_free_at = self._clock()
            is_stuck = self._clock() - self._last_free_at > self._patience
            if is_stuck and self._in_hand >= self._at_once + LONG_QUEUE:
                raise ServiceUnavailable(retry_after=RETRY_AFTER)
            self._in_hand += 1
        self._running.acquire()

    def leave(self) -> None:
        self._running.release()
        with self._counting:
            self._in_hand -= 1


def guard_against_overload(app: Flask, clock: Callable[[], float]) -> None:
    """Give polls a lane of their own, so that no move waits behind a crowd of redraws."""
    polls, others = Lane(2, 1.0, clock), Lane(4, 10.0, clock)

    @app.before_request
    def enter() -> None:
        if this_request().endpoint != "static":
            lane = polls if is_poll() else others
            lane.enter()
            this_request().environ[_LANE] = lane

    @app.teardown_request
    def leave(_error: BaseException | None) -> None:
        if lane := this_request().environ.pop(_LANE, None):
            lane.leave()
