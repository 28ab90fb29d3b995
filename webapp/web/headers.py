"""The headers on every answer, and those on a request that Werkzeug could trip over."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

LONGEST_HOST = 260
_HOST = re.compile(r"([a-z0-9.-]+|\[[0-9a-f:.]+\])(:[1-9][0-9]{0,4})?", re.IGNORECASE)
_OUR_COOKIE = re.compile(r"(?:^|;) *(fusefuda[\w-]*=[\w.+-]*) *(?=;|$)", re.ASCII)

_ALWAYS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; worker-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    # A table's address is its invitation, so it must not travel to other sites.
    ("Referrer-Policy", "same-origin"),
    # By this, answers.js tells our answers from those of a proxy or a hotel's network.
    ("Fusefuda", "1"),
]
_FOR_FILES = [*_ALWAYS, ("Vary", "Accept-Encoding")]
_FOR_PAGES = [
    *_ALWAYS,
    ("Vary", "Accept-Encoding, Cookie, HX-Request"),
    # Pages hold secrets, and Back must not bring up a card that has been put down.
    ("Cache-Control", "no-store"),
]
# All but these few are private to a link or to an account.
_PUBLIC = re.compile("/|/(rules|examples|static)/.*")
_FOR_PRIVATE = [("X-Robots-Tag", "noindex")]
_FOR_HTTPS = [("Strict-Transport-Security", "max-age=31536000")]


def with_headers(app: WSGIApplication) -> WSGIApplication:
    """Wrap an app, so that answers which never reach Flask get the headers too."""

    def answer(request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        def respond_with_more(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            is_file = request["PATH_INFO"].startswith("/static/") and status < "400"
            headers = [header for header in headers if header[0] != "Vary"]
            headers += _FOR_FILES if is_file else _FOR_PAGES
            headers += [] if _PUBLIC.fullmatch(request["PATH_INFO"]) else _FOR_PRIVATE
            headers += _FOR_HTTPS if request["wsgi.url_scheme"] == "https" else []
            return respond(status, headers, *error)

        return app(request, respond_with_more)

    return answer


def with_usable_headers(app: WSGIApplication) -> WSGIApplication:
    """Wrap an app, so that it sees neither a malformed Host nor other programs' cookies.

    Such a cookie can be in any encoding, or open a quote that would swallow ours.
    """

    def answer(request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        host = request.get("HTTP_HOST", "")
        if len(host) > LONGEST_HOST or not _is_host(host):
            request["HTTP_HOST"] = "localhost"
        request["HTTP_COOKIE"] = "; ".join(_OUR_COOKIE.findall(request.get("HTTP_COOKIE", "")))
        return app(request, respond)

    return answer


@lru_cache(64)
def _is_host(text: str) -> bool:
    try:
        text.encode().decode("idna").encode("idna")
    except UnicodeError:
        return False
    return _HOST.fullmatch(text) is not None
