"""What every template can use."""

import hashlib
from functools import cache

from flask import Flask, g, request, url_for
from jinja2 import FileSystemLoader, StrictUndefined

from webapp.paths import STATIC, TEMPLATES
from webapp.presenters.clock import PACE_LABELS
from webapp.presenters.log import points
from webapp.presenters.names import LEVEL_LABELS
from webapp.presenters.titles import Registry
from webapp.presenters.words import LANGUAGES, estimate, percent
from webapp.routes import drawing, visitor
from webapp.routes.context import from_htmx, site, theme, titles_on, words
from webapp.routes.navigation import this_page
from webapp.services import lobby
from webapp.services.accounts import SHORTEST_PASSWORD


def set_up_templates(app: Flask, titles: Registry) -> None:
    folders = [TEMPLATES, *(title.templates for title in titles.values() if title.templates)]
    app.jinja_environment = drawing.FlatEnvironment
    app.jinja_options = {
        "loader": FileSystemLoader(folders),
        "extensions": ["jinja2.ext.i18n"],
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
        paragraphs=drawing.paragraphs,
        percent=percent,
        qr_code=drawing.qr_code,
        estimate=estimate,
        self_labelled=lambda values: [(value, value) for value in values],
    )
    jinja.globals.update(
        account=visitor.account,
        asset=asset,
        constants={name: title.constants for name, title in titles.items()},
        from_htmx=from_htmx,
        languages=LANGUAGES,
        levels=LEVEL_LABELS,
        points=lambda count: points(words(), count),
        shortest_password=SHORTEST_PASSWORD,
        paces=PACE_LABELS,
        sends_mail=lambda: site().settings.mail is not None,
        tables_needing_me=tables_needing_me,
        theme=theme,
        this_page=this_page,
        titles=titles,
        titles_on=titles_on,
        public_link=public_link,
        remembered=drawing.remembered,
        hidden_fields=drawing.hidden_fields,
        _=drawing.translate,
        words=words,
    )


def public_link(path: str) -> str:
    """Without a public address, the one by which this visitor came serves best."""
    settings = site().settings
    return (settings.public_url if settings.public_url_is_set else request.host_url[:-1]) + path


def tables_needing_me() -> list[str]:
    if "needing" not in g:
        g.needing = lobby.needing(site(), visitor.user_id())
    return list(g.needing)


def asset(path: str) -> str:
    """An address that changes with the file, so that browsers can keep it for good."""
    return url_for("static", filename=path, v=_fingerprint(path))


@cache
def _fingerprint(path: str) -> str:
    return hashlib.blake2s((STATIC / path).read_bytes(), digest_size=4).hexdigest()
