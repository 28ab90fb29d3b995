"""Cookies, CSRF protection and the headers on every answer."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from flask import Flask, Response, request
from flask_wtf.csrf import CSRFProtect

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def protect(app: Flask, secret_key: str, exempt: Iterable[Callable[..., object]]) -> None:
    app.config.update(
        SECRET_KEY=secret_key,
        SESSION_COOKIE_NAME="fusefuda",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        # A poll that set the cookie again could undo a sign-out in another tab.
        SESSION_REFRESH_EACH_REQUEST=False,
        # Tabs stay open for days.
        WTF_CSRF_TIME_LIMIT=None,
        MAX_CONTENT_LENGTH=64 * 1024,
    )
    csrf = CSRFProtect(app)
    for view in exempt:
        csrf.exempt(view)
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A table's address is its invitation, so it must not travel to other sites.
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":
        # Pages hold secrets, and Back must not bring up a card that has been put down.
        response.headers["Cache-Control"] = "no-store"
    return response
