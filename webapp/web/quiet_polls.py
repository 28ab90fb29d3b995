"""Answering a poll, or a program's read, that has no news, before Flask is troubled."""

import re
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request

from engine.refusal import Refusal
from webapp.services.circles import views
from webapp.services.refusals import Unavailable
from webapp.services.site import Site
from webapp.services.tables import revisions
from webapp.web import api_calls, circle_drawing, polling, sign_in

_POLL = re.compile("/([tc])/([0-9a-z]{1,64})/poll")


class QuietPolls:
    """WSGI middleware. Whatever it is unsure of goes on to the route, which answers alike."""

    def __init__(self, app: Flask) -> None:
        self._app, self._onward = app, app.wsgi_app

    def __call__(self, request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        site: Site = self._app.extensions["site"]
        with suppress(Refusal, Unavailable):
            if request["REQUEST_METHOD"] == "GET" and self._has_no_news(site, request):
                respond("204 No Content", [])
                return []
            if request["REQUEST_METHOD"] == "GET" and (
                tag := _unchanged_for_program(site, request)
            ):
                respond("304 Not Modified", [("ETag", tag)])
                return []
        return self._onward(request, respond)

    def _has_no_news(self, site: Site, request: WSGIEnvironment) -> bool:
        poll, query = _POLL.fullmatch(request["PATH_INFO"]), str(request.get("QUERY_STRING"))
        if poll is None:
            return False
        token = sign_in.token_in(self._app, Request(request, populate_request=False))
        if poll[1] == "c":
            news = views.news(site, poll[2], token)
            return news is not None and query == f"seen={circle_drawing.seen(site, news)}"
        revision, account = revisions.current(site, poll[2], token)
        request[sign_in.ALREADY_LOADED], request[polling.REVISION] = account, revision
        return query.startswith(
            f"seen={polling.table_seen(site, revision, account.id if account else None)}"
        )


def _unchanged_for_program(site: Site, request: WSGIEnvironment) -> str | None:
    call = "HTTP_IF_NONE_MATCH" in request and api_calls.TABLE.fullmatch(request["PATH_INFO"])
    return api_calls.unchanged(site, request, call[1]) if call else None
