"""The signed cookie, whose signature is checked once and not at every poll."""

from copy import copy
from functools import lru_cache
from typing import Any

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

MOST_REMEMBERED = 10_000
LONGEST_REMEMBERED = 500


class RememberedCookies(SecureCookieSessionInterface):
    """Flask's session cookie. Whether its sign-in still counts is asked of the database."""

    def __init__(self) -> None:
        self._remembered = lru_cache(MOST_REMEMBERED)(self._contents)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        if len(cookie) > LONGEST_REMEMBERED:
            return super().open_session(app, request)
        # Copied, since flashed messages are added to their list in place.
        contents = self._remembered(app, cookie)
        return SecureCookieSession({key: copy(value) for key, value in contents.items()})

    def _contents(self, app: Flask, cookie: str) -> dict[str, Any]:
        request = Request({}, populate_request=False)
        request.cookies = {self.get_cookie_name(app): cookie}  # type: ignore[assignment]
        return dict(super().open_session(app, request) or {})
