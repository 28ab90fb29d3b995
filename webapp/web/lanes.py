"""Threads for each kind of request, so that a slow kind waits only for its own."""

import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

from webapp.web.routing import LaneName, Route

HEAD_START = 0.04
"""Seconds for which reads wait for a write, which would otherwise lose the GIL at each query."""

_this_thread = threading.local()


def time_queued() -> float:
    """Return how long this request was queued, in seconds. A read counts the writes' queue too."""
    return float(getattr(_this_thread, "waited", 0))


class Lane:
    """A queue of requests, with threads of its own."""

    def __init__(self, threads: int, most_waiting: int, gives_way_to: "Lane | None" = None) -> None:
        self._queue: SimpleQueue[tuple[float, Callable[[], None]]] = SimpleQueue()
        self._most_waiting, self._gives_way_to, self._last_wait = most_waiting, gives_way_to, 0.0
        self._done, self._running, self._head_start_ends = threading.Condition(), 0, 0.0
        for _ in range(threads):
            threading.Thread(target=self._work, name="lane", daemon=True).start()

    @property
    def is_full(self) -> bool:
        return self._queue.qsize() >= self._most_waiting

    @property
    def delay(self) -> float:
        """About how many seconds the requests in the queue will have waited."""
        return 0 if self._queue.empty() else self._last_wait

    def add(self, answer: Callable[[], None]) -> None:
        self._queue.put((time.monotonic(), answer))

    def wait_for_running(self) -> None:
        """Wait for the requests that are running, until they have had their head start."""
        with self._done:
            self._done.wait_for(lambda: not self._running, self._head_start_ends - time.monotonic())

    def _work(self) -> None:
        while True:
            added_at, answer = self._queue.get()
            if self._gives_way_to:
                self._gives_way_to.wait_for_running()
            self._last_wait = waited = time.monotonic() - added_at
            _this_thread.waited = max(waited, self._gives_way_to.delay if self._gives_way_to else 0)
            self._count_running(1)
            answer()
            self._count_running(-1)

    def _count_running(self, change: int) -> None:
        with self._done:
            self._running += change
            if change > 0:
                self._head_start_ends = time.monotonic() + HEAD_START
            self._done.notify_all()


class Lanes:
    """All of one process's lanes."""

    def __init__(self) -> None:
        self._writes = Lane(3, 1000)
        self._reads = Lane(2, 5000, gives_way_to=self._writes)
        self._named: dict[LaneName, Lane] = {
            # These two need no database, or must say that it is down.
            "files": Lane(1, 5000),
            "health": Lane(1, 100),
            "passwords": Lane(1, 500),
            # For what thinks, copies a game, or deals many.
            "thinking": Lane(1, 200),
            # For what goes through all of an account's games.
            "accounts": Lane(1, 20),
        }

    def lane_for(self, route: Route, method: str) -> Lane:
        if name := route.lane_for(method):
            return self._named[name]
        return self._writes if method == "POST" else self._reads
