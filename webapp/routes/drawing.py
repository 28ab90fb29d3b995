"""Quicker forms of what templates do most often. Every move and redraw pays for them."""

import html
from collections.abc import Callable, Hashable, Iterable, Mapping, MutableMapping
from functools import lru_cache
from typing import Any

import segno
from flask import g
from flask.templating import Environment
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup, escape

from webapp.presenters.scene import Line
from webapp.presenters.words import Words
from webapp.routes.context import words


class FlatEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of mappings is walked again at every import."""
        return {**self.globals, **(d or {})}


def translate(sentence: str, /, **blanks: Hashable) -> Markup:
    """The catalogue's text is trusted, and what fills its blanks is escaped."""
    return _translated(words(), sentence, **blanks)


@lru_cache(4096, typed=True)
def _translated(language: Words, sentence: str, /, **blanks: Hashable) -> Markup:
    return Markup(language.catalogue.gettext(sentence)) % blanks


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro that draws from its plain arguments and the language, and nothing else."""

    @lru_cache(2048, typed=True)
    def drawn(_language: Words, *values: Hashable, **named: Hashable) -> str:
        return macro(*values, **named)

    return lambda *values, **named: drawn(words(), *values, **named)


def hidden_fields(fields: Mapping[str, object]) -> Markup:
    every = {"csrf_token": g.get("csrf_token") or generate_csrf(), **fields}
    tags = [
        f'<input type="hidden" name="{name}" value="{escape(value)}">'
        for name, value in every.items()
    ]
    return Markup("".join(tags))


def paragraphs(lines: Iterable[tuple[int, Line]], seen: int) -> Markup:
    """Lines beyond the first `seen` are marked as fresh."""
    tags = [
        f'<p id="line-{at}" class="{one.kind}{" fresh" * (at > seen)}">{html.escape(one.text)}</p>'
        for at, one in lines
    ]
    return Markup("\n".join(tags))


@lru_cache(256)
def qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))
