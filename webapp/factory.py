"""Putting the Flask app together."""

from collections.abc import Callable
from typing import Any

from flask import Flask, request
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import BaseConverter

from webapp.paths import STATIC
from webapp.presenters.titles import Registry
from webapp.routes import (
    account,
    actions,
    api,
    circle_actions,
    circles,
    general,
    history,
    home,
    home_screen,
    mail_links,
    new_table,
    other_device,
    records,
    review,
    sign_in,
    table,
)
from webapp.services.site import Site
from webapp.web.compression import compress
from webapp.web.context import htmx
from webapp.web.errors import explain_errors
from webapp.web.headers import with_headers, with_usable_headers
from webapp.web.navigation import mend_link
from webapp.web.overload import refusing_polls
from webapp.web.preferences import expire_kept_pages
from webapp.web.quiet_polls import QuietPolls
from webapp.web.repeats import answer_repeats
from webapp.web.security import protect
from webapp.web.sign_in import set_up_sign_in
from webapp.web.templating import set_up_templates

# These say for themselves that they came twice, or are safe to run twice.
_CHECK_THEMSELVES = {
    "actions.move",
    "actions.order",
    "actions.more_time",
    "actions.join",
    "actions.pause",
    "api.join",
    "api.move",
    "sign_in.login",
}


class _Token(BaseConverter):
    regex = "[0-9A-Za-z]{1,64}"


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Skip Flask's check of every hook and view at every request. None here is async."""
        return func

    def log_exception(self, exc_info: Any) -> None:
        """Leave it to web/errors.py. Flask's own line has the path, which can be an invitation."""

    def get_send_file_max_age(self, filename: str | None) -> int | None:
        """Let browsers keep a file for a year if its address has a fingerprint, or else ask."""
        return 365 * 86_400 if "v" in request.args else None


def create_app(
    site: Site, titles: Registry, waiting_time: Callable[[], float] = lambda: 0
) -> Flask:
    """Make the app that serves a site's pages. `waiting_time` tells it of the server's queue."""
    app = _App(__name__, static_folder=STATIC, static_url_path="/static", template_folder=None)
    app.extensions.update(site=site, titles=titles)
    app.url_map.converters["token"] = _Token
    set_up_templates(app, titles)
    protect(app, site.settings, exempt=[mail_links.unsubscribe, api.blueprint])
    set_up_sign_in(app)
    htmx.init_app(app)
    explain_errors(app)
    app.before_request(mend_link)
    app.after_request(compress)
    app.after_request(expire_kept_pages)
    answer_repeats(app, exempt=_CHECK_THEMSELVES)
    for topic in (
        account,
        actions,
        api,
        circle_actions,
        circles,
        general,
        history,
        home,
        home_screen,
        mail_links,
        new_table,
        other_device,
        records,
        review,
        sign_in,
        table,
    ):
        app.register_blueprint(topic.blueprint)
    wsgi_app = with_headers(refusing_polls(with_usable_headers(QuietPolls(app)), waiting_time))
    if site.settings.proxies:
        # Only what our own proxies added is believed, since a visitor can send these headers too.
        wsgi_app = ProxyFix(wsgi_app, x_for=site.settings.proxies, x_proto=1)
    app.wsgi_app = wsgi_app  # type: ignore[method-assign,assignment]
    return app
