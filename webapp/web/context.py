"""What a request can reach: the site, its games, and the visitor's language."""

from collections.abc import Callable
from functools import lru_cache

from flask import Flask, Request, current_app, request
from flask_htmx import HTMX
from werkzeug.http import parse_accept_header

from webapp.presenters.titles import Registry, Title
from webapp.presenters.words import LANGUAGES, SOURCE_LANGUAGE, Words, words_in
from webapp.services.site import Site

LANGUAGE_COOKIE = "fusefuda_language"
THEME_COOKIE, THEMES = "fusefuda_theme", ("auto", "light", "dark")

_WORDS = "fusefuda.words"

htmx = HTMX()
"""True while htmx asks for a fragment, and false for a whole page."""


# These skip Flask's proxies, which are slow enough to show in the cost of a redraw.
_app: Callable[[], Flask] = current_app._get_current_object  # type: ignore[attr-defined]
this_request: Callable[[], Request] = request._get_current_object  # type: ignore[attr-defined]


def site() -> Site:
    found: Site = _app().extensions["site"]
    return found


def titles() -> Registry:
    found: Registry = _app().extensions["titles"]
    return found


def titles_on() -> list[Title]:
    """List the games that the host has not switched off."""
    return [title for name, title in titles().items() if name not in site().settings.games_off]


def words() -> Words:
    """Give the translator for the visitor's language."""
    asked = this_request()
    found: Words | None = asked.environ.get(_WORDS)
    if found is None:
        chosen, header = (
            asked.cookies.get(LANGUAGE_COOKIE, ""),
            asked.headers.get("Accept-Language"),
        )
        found = asked.environ[_WORDS] = words_in(_language(chosen, header))
    return found


def theme() -> str:
    chosen = request.cookies.get(THEME_COOKIE)
    return next((name for name in THEMES if name == chosen), THEMES[0])


def is_poll() -> bool:
    return (this_request().endpoint or "").endswith("poll")


@lru_cache(256)
def _language(chosen: str, header: str | None) -> str:
    # Accept-Language is sorted by preference, and "ja-JP" must beat a later "en".
    asked = (tag.partition("-")[0].lower() for tag, wish in parse_accept_header(header) if wish > 0)
    wishes = (chosen, *asked)
    return next((language for language in wishes if language in LANGUAGES), SOURCE_LANGUAGE)
