"""Answering a table's poll that has no news before Flask is troubled. Most requests are these."""

import re
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request

from webapp.routes import polling
from webapp.routes.security import PRIVATE_HEADERS
from webapp.routes.visitor import id_in
from webapp.services import tables
from webapp.services.refusals import NotFound, Unavailable
from webapp.services.site import Site

MOST_COOKIES_REMEMBERED = 10_000
LONGEST_COOKIE_REMEMBERED = 1000
CROWD_POLLS, CROWD_SECONDS = 1000, 5
# A server that falls behind gets fewer polls, and must not take that for the crowd having gone.
CROWD_LINGERS = 60

_POLL = re.compile("/t/([0-9a-z]{1,64})/poll")


class QuietPolls:
    """Whatever it is unsure of goes on to the app, whose route gives the same answers.

    In a crowd, a tab that only watches gets its news when the app is idle, and is otherwise told to
    ask again. So moves, and the tab whose turn it is, do not queue behind hundreds of redraws.
    """

    def __init__(self, app: Flask, site: Site) -> None:
        self._app, self._onward, self._site = app, app.wsgi_app, site
        self._remembered_id = lru_cache(MOST_COOKIES_REMEMBERED)(self._claimed_id)
        self._polled_at: deque[float] = deque(maxlen=CROWD_POLLS)
        self._crowded_until = 0.0
        self._in_hand: set[int] = set()

    def __call__(self, request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if (headers := self._quiet_answer(request)) is not None:
            respond("204 No Content", [*headers.items()])
            return []
        self._in_hand.add(id(request))
        try:
            return self._onward(request, respond)
        finally:
            self._in_hand.remove(id(request))

    def _quiet_answer(self, request: WSGIEnvironment) -> dict[str, str] | None:
        poll, cookies = _POLL.fullmatch(request["PATH_INFO"]), request.get("HTTP_COOKIE", "")
        if (
            not poll
            or request["REQUEST_METHOD"] != "GET"
            or len(cookies) > LONGEST_COOKIE_REMEMBERED
        ):
            return None
        user_id, seen = self._remembered_id(cookies), request.get("QUERY_STRING")
        is_crowded = self._count_poll()
        try:
            version, is_my_turn = tables.glance(self._site, poll[1], user_id)
        except (NotFound, Unavailable):
            return None
        if seen == f"seen={polling.mark(version, user_id)}":
            return PRIVATE_HEADERS
        if seen and not is_my_turn and self._in_hand and is_crowded:
            return {**PRIVATE_HEADERS, "Retry-After": "1"}
        return None

    def _count_poll(self) -> bool:
        """Says whether there is a crowd."""
        now, times = self._site.clock(), self._polled_at
        times.append(now)
        if len(times) == CROWD_POLLS and now - times[0] < CROWD_SECONDS:
            self._crowded_until = now + CROWD_LINGERS
        return now < self._crowded_until

    def _claimed_id(self, cookies: str) -> int | None:
        request = Request({"HTTP_COOKIE": cookies}, populate_request=False)
        return id_in(self._app.session_interface.open_session(self._app, request) or {})
