"""The small cookies: language, theme, time zone, the cover, and one that empties Back's cache."""

from datetime import UTC, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from flask import Response, request, session

from engine.text import whole_number
from webapp.web.context import LANGUAGE_COOKIE, THEME_COOKIE, htmx, site

# cover.js writes it too.
COVER_COOKIE = "fusefuda_covered"
# turns.js writes it, with a dot for each slash.
ZONE_COOKIE = "fusefuda_zone"
_FORMS_SENT_COOKIE = "fusefuda_forms_sent"


def remember(response: Response, cookie: str, value: str) -> Response:
    """Set a cookie for a year or, with no value, delete it."""
    lifetime, secure = timedelta(days=365 if value else 0), site().settings.is_https
    response.set_cookie(cookie, value, lifetime, secure=secure, httponly=True, samesite="Lax")
    return response


def renew(response: Response) -> None:
    """Extend the language and theme cookies by a year, unless this response sets them."""
    just_set = {header.partition("=")[0] for header in response.headers.getlist("Set-Cookie")}
    for cookie in request.cookies.keys() & {LANGUAGE_COOKIE, THEME_COOKIE} - just_set:
        remember(response, cookie, request.cookies[cookie])


def is_covered() -> bool:
    """Say whether this browser hides its player's secrets."""
    return COVER_COOKIE in request.cookies


def time_zone() -> tzinfo:
    """Give the browser's time zone or, with no script to tell it, UTC."""
    try:
        return ZoneInfo(request.cookies.get(ZONE_COOKIE, "UTC").replace(".", "/"))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


def set_cover(response: Response, is_on: bool) -> Response:
    response.set_cookie(COVER_COOKIE, "1", None if is_on else 0, samesite="Lax")
    return response


def expire_kept_pages(response: Response) -> Response:
    """Change a cookie with each form. Chromium keeps `no-store` pages for Back until one does."""
    is_done = response.status_code == 303 and request.method == "POST" and not htmx
    if is_done and not session.modified and "Set-Cookie" not in response.headers:
        count = whole_number(request.cookies.get(_FORMS_SENT_COOKIE)) or 0
        remember(response, _FORMS_SENT_COOKIE, str(count + 1))
    return response
