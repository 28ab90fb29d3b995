"""What a request can reach: the site, its games, and the visitor's language."""

from contextvars import ContextVar
from functools import lru_cache

from flask import current_app, request
from flask_htmx import HTMX
from werkzeug.http import parse_accept_header

from webapp.presenters.titles import Registry, Title
from webapp.presenters.words import LANGUAGES, SOURCE_LANGUAGE, Words, words_in
from webapp.services.site import Site

LANGUAGE_COOKIE = "fusefuda_language"
THEME_COOKIE, THEMES = "fusefuda_theme", ("auto", "light", "dark")

htmx = HTMX()
"""True while htmx asks for a fragment, and false for a whole page."""

_words: ContextVar[Words] = ContextVar("words")
words = _words.get
"""Gives the translator for the visitor's language."""


def begin_request() -> None:
    """Set `words`. The language is the cookie's, or else what the browser prefers."""
    chosen = request.cookies.get(LANGUAGE_COOKIE, "")
    _words.set(words_in(_language(chosen, request.headers.get("Accept-Language"))))
    site().forget_writes()


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def titles() -> Registry:
    found: Registry = current_app.extensions["titles"]
    return found


def titles_on() -> list[Title]:
    """List the games that the host has not switched off."""
    return [title for name, title in titles().items() if name not in site().settings.games_off]


def theme() -> str:
    chosen = request.cookies.get(THEME_COOKIE)
    return next((name for name in THEMES if name == chosen), THEMES[0])


def is_poll() -> bool:
    return getattr(request.url_rule, "is_poll", False)


@lru_cache(256)
def _language(chosen: str, header: str | None) -> str:
    # Accept-Language is sorted by preference, and "ja-JP" must beat a later "en".
    asked = (tag.partition("-")[0].lower() for tag, wish in parse_accept_header(header) if wish > 0)
    wishes = (chosen, *asked)
    return next((language for language in wishes if language in LANGUAGES), SOURCE_LANGUAGE)
