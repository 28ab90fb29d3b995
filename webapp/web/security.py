"""Cookies, CSRF protection and the headers on every answer."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from flask import Flask, Response, request
from flask_wtf.csrf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.services.accounts.sign_ins import LIFETIME
from webapp.settings import Settings
from webapp.web.cookie import RememberedCookies

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # A table's address is its invitation, so it must not travel to other sites.
    "Referrer-Policy": "same-origin",
}
# Pages hold secrets, and Back must not bring up a card that has been put down.
PRIVATE_HEADERS = {**_HEADERS, "Cache-Control": "no-store", "Vary": "HX-Request"}


def protect(app: Flask, settings: Settings, exempt: Iterable[Callable[..., object]]) -> None:
    """Set up the cookie, the CSRF check for all views but `exempt`, the headers and proxies."""
    app.config.update(
        SECRET_KEY=settings.secret_key,
        SESSION_COOKIE_SECURE=settings.is_https,
        SESSION_COOKIE_NAME="fusefuda",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(seconds=LIFETIME),
        # sign_in.py renews the cookie, and never in a poll.
        SESSION_REFRESH_EACH_REQUEST=False,
        # Tabs stay open for days.
        WTF_CSRF_TIME_LIMIT=None,
        MAX_CONTENT_LENGTH=64 * 1024,
    )
    app.session_interface = RememberedCookies()
    csrf = CSRFProtect(app)
    for view in exempt:
        csrf.exempt(view)
    app.after_request(_add_headers)
    if settings.proxies:
        # Only what our own proxies added is believed, since a visitor can send these headers too.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1)  # type: ignore[method-assign]


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS if request.endpoint == "static" else PRIVATE_HEADERS)
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
