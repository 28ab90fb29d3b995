"""Caches for what templates do most often."""

import re
from collections.abc import Callable, Hashable, MutableMapping
from functools import lru_cache
from typing import Any

from flask import session, url_for
from flask.templating import Environment
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup, escape

from webapp.presenters.names import shortened
from webapp.presenters.words import Words, typeset
from webapp.web.context import site, this_request, words


class FlatGlobalsEnvironment(Environment):
    """Flask's Jinja environment, with cheaper imports."""

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Give a template its globals as one dict. Jinja walks its own chain at every import."""
        return {**self.globals, **(d or {})}


def cached(macro: Callable[..., str]) -> Callable[..., str]:
    """Keep what a macro draws. It must read only its arguments and the language."""

    @lru_cache(1024, typed=True)
    def drawn(_language: Words, *values: Hashable, **named: Hashable) -> str:
        return macro(*values, **named)

    return lambda *values, **named: drawn(words(), *values, **named)


def translate(sentence: str, /, **blanks: Hashable) -> Markup:
    """Translate a template's sentence. The catalogue is trusted, and the blanks are escaped."""
    return _translated(words(), sentence, **blanks)


def name(text: str, seat: int | None = None) -> Markup:
    """Mark up a name, so that it keeps to its own box and a browser does not translate it.

    With its seat, it can be shown with that player's chip.
    """
    chip = Markup("" if seat is None else f' class="s{seat:d}"')
    return Markup('<bdi translate="no"{}>{}</bdi>').format(chip, text)


@lru_cache(8192)
def with_names(sentence: str, names: tuple[str, ...], chips: bool = False) -> Markup:
    """Mark up the players' names in a sentence that was made as plain text."""
    parts, seats = _any_of(names).split(sentence), names if chips else ()
    return Markup("").join(
        name(part, seats.index(part) if part in seats else None) if at % 2 else escape(part)
        for at, part in enumerate(parts)
    )


def table_url(table_id: str) -> str:
    """Give the URL of a table's page, below which are its poll and its forms."""
    return _table_url(this_request().script_root, table_id)


def csrf_token() -> str:
    """Give the visitor's CSRF token. It never expires, so one signature serves for every form."""
    secret = session.get("csrf_token")
    return _signed(site().settings.secret_key, secret) if secret else str(generate_csrf())


@lru_cache(4096, typed=True)
def _translated(language: Words, sentence: str, /, **blanks: Hashable) -> Markup:
    return Markup(language.catalogue.gettext(sentence)) % typeset(blanks)


@lru_cache(1024)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted({*names, *map(shortened, names)}, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)", re.ASCII)


@lru_cache(4096)
def _table_url(_script_root: str, table_id: str) -> str:
    return url_for("table.show", table_id=table_id)


@lru_cache(4096)
def _signed(_key: str, _secret: str) -> str:
    return str(generate_csrf())
