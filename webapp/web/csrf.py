"""Refusing a form that another site has sent."""

from functools import lru_cache

from flask import Flask, current_app, request, session
from flask_wtf.csrf import CSRFProtect, generate_csrf
from itsdangerous import TimestampSigner, URLSafeTimedSerializer

from webapp.web.routing import Route


class _Undated(TimestampSigner):
    def get_timestamp(self) -> int:
        return 1


def check_forms(app: Flask) -> None:
    """Hold each request to its route's size, and then check its token."""
    app.config.update(
        WTF_CSRF_CHECK_DEFAULT=False,
        # Tabs stay open for days.
        WTF_CSRF_TIME_LIMIT=None,
        # The token is enough. The Referer may be switched off, and a proxy may send another Host.
        WTF_CSRF_SSL_STRICT=False,
    )
    protection = CSRFProtect(app)

    @app.before_request
    def check() -> None:
        if request.method == "POST" and isinstance(route := request.url_rule, Route):
            request.max_content_length = route.largest_body
            if not route.is_for_programs:
                protection.protect()


def form_token() -> str:
    """Give Flask-WTF's token with no date in it, so that a panel with a form stays the same."""
    if "csrf_token" not in session:
        generate_csrf()
    return _signed(current_app.secret_key, session["csrf_token"])


@lru_cache(4096)
def _signed(key: str, secret: str) -> str:
    return URLSafeTimedSerializer(key, salt="wtf-csrf-token", signer=_Undated).dumps(secret)


def browser_secret() -> str:
    """Give the random value behind this browser's tokens, which no other browser has."""
    return str(session.get("csrf_token", ""))
