"""Flask's session cookie, which holds the CSRF secret and flashed messages, and no sign-in."""

import hashlib
from typing import Any

from flask import Flask, Request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

from webapp.services.accounts.sign_ins import LIFETIME
from webapp.settings import Settings

SIGNED_TOKEN = "_user_id"


class SessionCookie(SecureCookieSessionInterface):
    def get_cookie_name(self, app: Flask) -> str:
        """Name the cookie after the secret key, since all ports of a host share cookies."""
        return f"fusefuda_session_{_digest(app)}"

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        contents = self._read(app, request.cookies.get(self.get_cookie_name(app)))
        if not contents:
            # Take the CSRF secret from a signed sign-in cookie, so that open tabs' forms work.
            contents = self.signed_sign_in(app, request)
            contents = {key: contents[key] for key in contents.keys() - {SIGNED_TOKEN, "_flashes"}}
        return SecureCookieSession(contents)

    def should_set_cookie(self, app: Flask, session: SessionMixin) -> bool:
        """Set none for a form from another site, which a browser sends without its cookies."""
        is_foreign = request.method == "POST" and not request.cookies
        return not is_foreign and super().should_set_cookie(app, session)

    def signed_sign_in(self, app: Flask, request: Request) -> dict[str, Any]:
        """Read a cookie that holds both session and sign-in. See `signed_cookies`."""
        own = self._read(app, request.cookies.get(f"fusefuda-{_digest(app)}"))
        return own or self._read(app, request.cookies.get("fusefuda"))

    def _read(self, app: Flask, cookie: str | None) -> dict[str, Any]:
        signer = self.get_signing_serializer(app) if cookie else None
        try:
            # Not with `max_age`, which refuses a cookie made before the clock was set back.
            return dict(signer.loads(cookie)) if signer and cookie else {}
        except BadData:
            return {}


def set_up_session(app: Flask, settings: Settings) -> None:
    app.config.update(
        SECRET_KEY=settings.secret_key,
        SESSION_COOKIE_SECURE=settings.is_https,
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=LIFETIME,
        # sign_in.py renews the cookie, and never in a poll.
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.session_interface = SessionCookie()


def _digest(app: Flask) -> str:
    return hashlib.blake2s(f"cookie name {app.secret_key!s}".encode(), digest_size=4).hexdigest()
