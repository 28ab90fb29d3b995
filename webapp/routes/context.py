"""What a request can reach: the site, its games, and the visitor's language."""

from flask import current_app, g, request

from webapp.presenters.titles import Registry, Title
from webapp.presenters.words import LANGUAGES, SOURCE_LANGUAGE, Words, words_in
from webapp.services.site import Site

LANGUAGE_COOKIE = "fusefuda_language"
THEME_COOKIE, THEMES = "fusefuda_theme", ("auto", "light", "dark")


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def titles() -> Registry:
    found: Registry = current_app.extensions["titles"]
    return found


def titles_on() -> list[Title]:
    """Those that the host has not switched off."""
    return [title for name, title in titles().items() if name not in site().settings.games_off]


def words() -> Words:
    found: Words | None = g.get("words")
    if found is None:
        found = g.words = words_in(_language())
    return found


def theme() -> str:
    chosen = request.cookies.get(THEME_COOKIE)
    return next((name for name in THEMES if name == chosen), THEMES[0])


def from_htmx() -> bool:
    return request.headers.get("HX-Request") == "true"


def _language() -> str:
    # Accept-Language is sorted by preference, and "ja-JP" must beat a later "en".
    asked = (tag.partition("-")[0].lower() for tag, wish in request.accept_languages if wish > 0)
    wishes = (request.cookies.get(LANGUAGE_COOKIE, ""), *asked)
    return next((language for language in wishes if language in LANGUAGES), SOURCE_LANGUAGE)
