"""What every template can use."""

import hashlib
from functools import cache, lru_cache

import segno
from flask import Flask, g, request, url_for
from jinja2 import FileSystemLoader, StrictUndefined
from markupsafe import Markup

from engine.text import isolated
from webapp.paths import STATIC, TEMPLATES
from webapp.presenters.clock import PACE_LABELS, countdown_units, moment
from webapp.presenters.log import points
from webapp.presenters.names import LEVEL_LABELS, marked
from webapp.presenters.order_forms import PRESET_SPAN, SPANS
from webapp.presenters.titles import Registry
from webapp.presenters.words import LANGUAGES, estimate, number, percent, signed
from webapp.services.accounts.passwords import SHORTEST_PASSWORD
from webapp.services.notices import devices
from webapp.services.seating import lobby
from webapp.web import drawing_caches, preferences, sign_in
from webapp.web.context import htmx, site, theme, titles_on, words
from webapp.web.navigation import this_page


def set_up_templates(app: Flask, titles: Registry) -> None:
    folders = [TEMPLATES, *(title.templates for title in titles.values() if title.templates)]
    app.jinja_environment = drawing_caches.FlatGlobalsEnvironment
    app.jinja_options = {
        "loader": FileSystemLoader(folders),
        "extensions": ["jinja2.ext.i18n"],
        "cache_size": -1,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    jinja = app.jinja_env
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_callables(  # type: ignore[attr-defined]
        lambda sentence: words().catalogue.gettext(sentence),
        lambda one, many, count: words().catalogue.ngettext(one, many, count),
        newstyle=True,
    )
    jinja.filters.update(
        translated=lambda labels: [(value, words()(label)) for value, label in labels.items()],
        isolated=isolated,
        moment=moment,
        name=drawing_caches.name,
        number=number,
        numbered=lambda labels: list(enumerate(labels)),
        signed=signed,
        with_names=drawing_caches.with_names,
        tuple=tuple,
        percent=percent,
        qr_code=qr_code,
        estimate=estimate,
        self_labelled=lambda values: [(value, value) for value in values],
    )
    jinja.globals.update(
        account=sign_in.account,
        asset=asset,
        constants={name: title.constants for name, title in titles.items()},
        htmx=htmx,
        is_covered=preferences.is_covered,
        countdown_units=lambda: countdown_units(words()),
        is_open_to_all=lambda: site().settings.registration == "open",
        languages=LANGUAGES,
        levels=LEVEL_LABELS,
        lock_out=sign_in.lock_out,
        marked=lambda name, owner_name: marked(name, owner_name, words()),
        points=lambda count: points(words(), count),
        shortest_password=SHORTEST_PASSWORD,
        paces=PACE_LABELS,
        preset_span=PRESET_SPAN,
        wants_pushes=lambda account: devices.of_sign_in(site(), account).are_wanted,
        push_key=lambda: devices.site_key(site()),
        spans=SPANS,
        sends_mail=lambda: site().settings.mail is not None,
        tables_needing_me=tables_needing_me,
        theme=theme,
        this_page=this_page,
        titles=titles,
        titles_on=titles_on,
        public_link=public_link,
        _=drawing_caches.translate,
        cached=drawing_caches.cached,
        form_token=drawing_caches.csrf_token,
        words=words,
    )


@lru_cache(256)
def qr_code(link: str) -> Markup:
    """Draw a link as an SVG QR code."""
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))


def public_link(path: str) -> str:
    """Make a path into a whole URL: on the public address, or else the one this visitor used."""
    settings = site().settings
    return (settings.public_url if settings.public_url_is_set else request.host_url[:-1]) + path


def tables_needing_me() -> list[str]:
    """List the ids of the tables where it is the visitor's turn, reading them once a request."""
    if "needing" not in g:
        g.needing = lobby.needing(site(), sign_in.user_id())
    return list(g.needing)


def asset(path: str) -> str:
    """Give a static file's URL, which changes with the file, so that browsers can keep it."""
    return url_for("static", filename=path, v=_fingerprint(path))


@cache
def _fingerprint(path: str) -> str:
    return hashlib.blake2s((STATIC / path).read_bytes(), digest_size=4).hexdigest()
