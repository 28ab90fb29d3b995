"""Answering a table's poll that has no news before Flask is troubled. Most requests are these."""

import re
from collections.abc import Iterable
from contextlib import suppress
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

_POLL = re.compile("/t/([0-9a-z]{1,64})/poll")


class QuietPolls:
    """Whatever it is unsure of goes on to the app, whose route gives the same answers."""

    def __init__(self, app: Flask, site: Site) -> None:
        self._app, self._onward, self._site = app, app.wsgi_app, site
        self._remembered_id = lru_cache(MOST_COOKIES_REMEMBERED)(self._claimed_id)

    def __call__(self, request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        poll, cookies = _POLL.fullmatch(request["PATH_INFO"]), request.get("HTTP_COOKIE", "")
        if poll and request["REQUEST_METHOD"] == "GET" and len(cookies) < LONGEST_COOKIE_REMEMBERED:
            user_id = self._remembered_id(cookies)
            with suppress(NotFound, Unavailable):
                now = polling.mark(tables.version(self._site, poll[1], user_id), user_id)
                if request.get("QUERY_STRING") == f"seen={now}":
                    respond("204 No Content", [*PRIVATE_HEADERS.items()])
                    return []
        return self._onward(request, respond)

    def _claimed_id(self, cookies: str) -> int | None:
        request = Request({"HTTP_COOKIE": cookies}, populate_request=False)
        return id_in(self._app.session_interface.open_session(self._app, request) or {})
