"""What every template can use."""

import hashlib
from collections.abc import Hashable
from functools import cache, lru_cache

import segno
from flask import Flask, g, get_flashed_messages, request, url_for
from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.defaults import DEFAULT_NAMESPACE
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from engine.text import isolated
from webapp.paths import STATIC, TEMPLATES
from webapp.presenters import clock, markup
from webapp.presenters.dock import dock
from webapp.presenters.log import points
from webapp.presenters.names import LEVEL_LABELS, marked
from webapp.presenters.order_forms import PRESET_SPAN, SPANS
from webapp.presenters.titles import Registry
from webapp.presenters.words import LANGUAGES, Words, estimate, number, percent, signed, typeset
from webapp.services.accounts.passwords import SHORTEST_PASSWORD
from webapp.services.admin import hosts
from webapp.services.notices import devices
from webapp.services.seating import lobby
from webapp.web import csrf, forms, preferences, sign_in
from webapp.web.context import htmx, site, theme, titles_on, words
from webapp.web.navigation import this_page
from webapp.web.template_compiler import PlainCalls


def set_up_templates(app: Flask, titles: Registry) -> None:
    """Give macros only what is the same for all who read one language, and pages the rest."""
    folders = [TEMPLATES, *(title.templates for title in titles.values() if title.templates)]
    app.jinja_options = {
        "loader": FileSystemLoader(folders),
        "extensions": ["jinja2.ext.i18n"],
        "cache_size": -1,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    jinja = app.jinja_env
    jinja.code_generator_class = PlainCalls
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.filters.update(
        estimate=estimate,
        isolated=isolated,
        moment=clock.moment,
        name=markup.name,
        number=number,
        numbered=lambda labels: list(enumerate(labels)),
        percent=percent,
        qr_code=qr_code,
        self_labelled=lambda values: [(value, value) for value in values],
        signed=signed,
        translated=lambda labels: [(value, words()(label)) for value, label in labels.items()],
        with_code=markup.with_code,
        with_links=lambda text: markup.with_links(text, public_link("")),
        with_names=markup.with_names,
    )
    jinja.newstyle_gettext = True  # type: ignore[attr-defined]
    jinja.globals = DEFAULT_NAMESPACE | {
        "_": _gettext,
        "asset": asset,
        "constants": {name: title.constants for name, title in titles.items()},
        "contact": lambda: markup.with_any_links(site().settings.contact),
        "countdown_units": lambda: _countdown_units(words()),
        "dock": dock,
        "gettext": _gettext,
        "host_names": lambda: hosts.names(site()),
        "is_open_to_all": lambda: site().settings.registration == "open",
        "levels": LEVEL_LABELS,
        "marked": lambda name, owner_name: marked(name, owner_name, words()),
        "ngettext": _ngettext,
        "paces": clock.PACE_LABELS,
        "points": lambda count: points(words(), count),
        "preset_span": PRESET_SPAN,
        "sends_mail": lambda: site().settings.mail is not None,
        "shortest_password": SHORTEST_PASSWORD,
        "spans": SPANS,
        "titles": titles,
        "url_for": url_for,
        "words": words,
    }
    app.context_processor(_for_pages)


def _for_pages() -> dict[str, object]:
    """Give a page what depends on its request. A macro sees it only if imported with context."""
    return {
        "account": sign_in.account,
        "form_token": csrf.form_token,
        "get_flashed_messages": get_flashed_messages,
        "htmx": htmx,
        "is_covered": preferences.is_covered,
        "languages": LANGUAGES,
        "lock_out": sign_in.lock_out,
        "new_form_id": lambda: forms.sent().form_id or site().token(),
        "public_link": public_link,
        "push_key": lambda: devices.site_key(site()),
        "tables_needing_me": tables_needing_me,
        "theme": theme,
        "this_page": this_page,
        "titles_on": titles_on,
        "typed": forms.sent().typed,
        "wants_pushes": lambda account: devices.are_wanted(site(), account),
    }


def _gettext(sentence: str, /, **blanks: Hashable) -> Markup:
    return _translated(words(), sentence, **blanks)


def _ngettext(one: str, many: str, count: int, /, **blanks: object) -> Markup:
    return Markup(words().catalogue.ngettext(one, many, abs(count))) % typeset(
        {"num": count} | blanks
    )


@lru_cache(4096, typed=True)
def _translated(language: Words, sentence: str, /, **blanks: Hashable) -> Markup:
    """Translate a template's sentence. The catalogue is trusted, and the blanks are escaped."""
    return Markup(language.catalogue.gettext(sentence)) % typeset(blanks)


@cache
def _countdown_units(language: Words) -> Markup:
    return Markup.escape(str(htmlsafe_json_dumps(clock.countdown_units(language))))


@lru_cache(256)
def qr_code(link: str) -> Markup:
    """Draw a link as an SVG QR code."""
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))


def public_link(path: str) -> str:
    """Make a path into a whole URL: on the public address, or else the one this visitor used."""
    settings = site().settings
    return (settings.public_url if settings.public_url_is_set else request.host_url[:-1]) + path


def tables_needing_me() -> dict[str, bool]:
    """Give `lobby.needing` for the visitor, reading it once a request."""
    if "needing" not in g:
        g.needing = lobby.needing(site(), sign_in.user_id())
    return dict(g.needing)


def asset(path: str) -> str:
    """Give a static file's URL, which changes with the file, so that browsers can keep it."""
    return url_for("general.static", filename=path, v=_fingerprint(path))


@cache
def _fingerprint(path: str) -> str:
    return hashlib.blake2s((STATIC / path).read_bytes(), digest_size=4).hexdigest()
