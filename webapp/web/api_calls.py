"""What all calls of the API share: the token, the ETag, and errors as JSON."""

from wsgiref.types import WSGIEnvironment

import msgspec
from flask import Flask, Response, request

from webapp.presenters.api import Error
from webapp.services.site import Site
from webapp.services.tables import callers
from webapp.services.tables.callers import Caller
from webapp.web.poll_address import PollAddress
from webapp.web.routing import once_a_request

PREFIX = "/api/v1"
LARGEST_BODY = 4096
ERROR_CODES = {
    400: "bad_request",
    401: "unknown_token",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    409: "conflict",
    413: "too_large",
    422: "illegal_move",
    429: "too_many_calls",
    500: "failed",
    503: "unavailable",
}


def is_call() -> bool:
    return request.path.startswith("/api/")


@once_a_request
def caller(app: Flask, environ: WSGIEnvironment, table_id: str = "") -> Caller:
    """Identify a request's program by its token. A cookie counts for nothing."""
    scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    token = token.strip() if scheme.lower() == "bearer" else ""
    return callers.identify(app.extensions["site"], token, table_id)


def etag(site: Site, revision: str, user_id: int) -> str:
    """Make a table's ETag for one program. It is weak, since the body may be compressed."""
    return f'W/"{PollAddress.of(site, revision, user_id)}"'


def has_already(environ: WSGIEnvironment, tag: str) -> bool:
    return tag.removeprefix("W/") in environ.get("HTTP_IF_NONE_MATCH", "")


def answer(body: msgspec.Struct | dict[str, object], status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, mimetype="application/json")


def error(sentence: str, status: int, code: str | None = None) -> Response:
    response = answer(Error(code or ERROR_CODES.get(status, ERROR_CODES[400]), sentence), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
