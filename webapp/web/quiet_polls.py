"""Answering a poll, or a program's read, that has no news, before Flask is troubled."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request

from engine.refusal import Refusal
from webapp.services.refusals import NotFound, Unavailable
from webapp.services.tables import revisions
from webapp.web import api_calls, polling, sign_in

MOST_COOKIES_REMEMBERED = 10_000
LONGEST_COOKIE_REMEMBERED = 1000

_POLL = re.compile("/t/([0-9a-z]{1,64})/poll")


class QuietPolls:
    """WSGI middleware. Whatever it is unsure of goes on to the route, which answers alike."""

    def __init__(self, app: Flask) -> None:
        self._app, self._onward = app, app.wsgi_app
        # Reading the header takes as long as all the rest.
        self._remembered_token = lru_cache(MOST_COOKIES_REMEMBERED)(self._token)

    def __call__(self, request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        poll = _POLL.fullmatch(request["PATH_INFO"])
        if poll and request["REQUEST_METHOD"] == "GET" and self._has_no_news(request, poll[1]):
            respond("204 No Content", [])
            return []
        if "HTTP_IF_NONE_MATCH" in request and (tag := self._unchanged_for_program(request)):
            respond("304 Not Modified", [("ETag", tag)])
            return []
        return self._onward(request, respond)

    def _unchanged_for_program(self, request: WSGIEnvironment) -> str | None:
        call = api_calls.TABLE.fullmatch(request["PATH_INFO"])
        with suppress(Refusal, Unavailable):
            if call and request["REQUEST_METHOD"] == "GET":
                return api_calls.unchanged(self._app.extensions["site"], request, call[1])
        return None

    def _has_no_news(self, request: WSGIEnvironment, table_id: str) -> bool:
        cookies, query = request.get("HTTP_COOKIE", ""), str(request.get("QUERY_STRING"))
        token = self._token if len(cookies) > LONGEST_COOKIE_REMEMBERED else self._remembered_token
        with suppress(NotFound, Unavailable):
            revision, account = revisions.current(
                self._app.extensions["site"], table_id, token(cookies)
            )
            request[sign_in.ALREADY_LOADED], request[polling.REVISION] = account, revision
            current = polling.table_seen(revision, account.id if account else None)
            return query.startswith(f"seen={current}")
        return False

    def _token(self, cookies: str) -> str:
        request = Request({"HTTP_COOKIE": cookies}, populate_request=False)
        return sign_in.token_in(self._app.session_interface.open_session(self._app, request) or {})
