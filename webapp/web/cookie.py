"""The signed cookie, whose signature is checked once and not at every poll."""

import hashlib
from copy import copy
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from flask import Flask, Request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadData

MOST_REMEMBERED = 10_000
LONGEST_REMEMBERED = 500


class RememberedCookies(SecureCookieSessionInterface):
    """Flask's session cookie. Whether its sign-in still counts is asked of the database."""

    def __init__(self) -> None:
        self._remembered = lru_cache(MOST_REMEMBERED)(self._verified)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        contents = self._contents(app, request.cookies.get(self._name(app, request), ""))
        # Copied, since flashed messages are added to their list in place.
        return SecureCookieSession({key: copy(value) for key, value in contents.items()})

    def get_cookie_name(self, app: Flask) -> str:
        return self._name(app, request)

    def _name(self, app: Flask, request: Request) -> str:
        """Choose a name of our own if another site has the usual one. All ports share cookies."""
        usual = super().get_cookie_name(app)
        own, sent = f"{usual}-{_digest(app.secret_key)}", request.cookies
        return (
            own
            if own in sent or (usual in sent and not self._contents(app, sent[usual]))
            else usual
        )

    def _contents(self, app: Flask, cookie: str) -> dict[str, Any]:
        read = self._verified if len(cookie) > LONGEST_REMEMBERED else self._remembered
        return read(app, app.secret_key, cookie)

    def _verified(self, app: Flask, _key: object, cookie: str) -> dict[str, Any]:
        signer = self.get_signing_serializer(app)
        assert signer is not None
        try:
            # Not with `max_age`, which refuses a cookie made before the clock was set back.
            contents, made_at = signer.loads(cookie, return_timestamp=True)
        except BadData:
            return {}
        return (
            dict(contents) if datetime.now(UTC) - made_at < app.permanent_session_lifetime else {}
        )


@lru_cache(8)
def _digest(secret_key: object) -> str:
    return hashlib.blake2s(f"cookie name {secret_key}".encode(), digest_size=4).hexdigest()
