"""Putting the site together."""

from datetime import timedelta

from flask import Flask
from werkzeug.routing import BaseConverter

from webapp.paths import STATIC
from webapp.presenters.titles import Registry
from webapp.routes import (
    accounts,
    actions,
    errors,
    general,
    history,
    home,
    letters,
    new_table,
    records,
    review,
    settings,
    table,
)
from webapp.routes.compression import compress
from webapp.routes.quiet_polls import QuietPolls
from webapp.routes.security import protect
from webapp.routes.templating import set_up_templates
from webapp.services.site import Site
from webapp.settings import BadSetting, Settings
from webapp.store.database import Database


class _Token(BaseConverter):
    regex = "[0-9A-Za-z]{1,64}"


def create_site(settings: Settings, titles: Registry) -> Site:
    games = {name: title.game for name, title in titles.items()}
    if unknown := sorted(settings.games_off.difference(games)):
        raise BadSetting(
            f"FUSEFUDA_GAMES_OFF names {unknown[0]}; the games are {', '.join(games)}."
        )
    return Site(Database(settings.database_url), games, settings)


def create_app(site: Site, titles: Registry) -> Flask:
    app = Flask(__name__, static_folder=STATIC, static_url_path="/static", template_folder=None)
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = timedelta(days=365)
    app.extensions.update(site=site, titles=titles)
    app.url_map.converters["token"] = _Token
    set_up_templates(app, titles)
    protect(app, site.settings, exempt=[letters.unsubscribe])
    for topic in (
        accounts,
        actions,
        errors,
        general,
        history,
        home,
        letters,
        new_table,
        records,
        review,
        settings,
        table,
    ):
        app.register_blueprint(topic.blueprint)
    app.after_request(compress)
    app.wsgi_app = QuietPolls(app, site)  # type: ignore[method-assign,assignment]
    return app
