"""The headers on every answer."""

from webapp.web.routing import Route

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
_FOR_PRIVATE = [("X-Robots-Tag", "noindex")]
_FOR_HTTPS = [("Strict-Transport-Security", "max-age=31536000")]


def headers_for(route: Route, status: str, *, is_https: bool) -> list[tuple[str, str]]:
    headers = _FOR_FILES if route.lane == "files" and status < "400" else _FOR_PAGES
    return headers + ([] if route.is_public else _FOR_PRIVATE) + (_FOR_HTTPS if is_https else [])
