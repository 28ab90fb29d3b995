"""The session cookie's settings, and CSRF protection."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from flask import Blueprint, Flask
from flask_wtf.csrf import CSRFProtect

from engine.records import MAX_BYTES
from webapp.services.accounts.sign_ins import LIFETIME
from webapp.settings import Settings
from webapp.web.session_cookie import SessionCookie

LARGEST_FORM = 64 * 1024
LARGEST_UPLOAD = MAX_BYTES + 10_000


def protect(
    app: Flask, settings: Settings, exempt: Iterable[Blueprint | Callable[..., object]]
) -> None:
    """Set up the cookie, and the CSRF check for all views but `exempt`."""
    app.config.update(
        SECRET_KEY=settings.secret_key,
        SESSION_COOKIE_SECURE=settings.is_https,
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(seconds=LIFETIME),
        # sign_in.py renews the cookie, and never in a poll.
        SESSION_REFRESH_EACH_REQUEST=False,
        # Tabs stay open for days.
        WTF_CSRF_TIME_LIMIT=None,
        MAX_CONTENT_LENGTH=LARGEST_FORM,
        # The token is enough. The Referer may be switched off, and a proxy may send another Host.
        WTF_CSRF_SSL_STRICT=False,
    )
    app.session_interface = SessionCookie()
    csrf = CSRFProtect(app)
    for view in exempt:
        csrf.exempt(view)
