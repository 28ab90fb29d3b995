"""Putting the Flask app together."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import routes
from webapp.presenters.titles import Registry
from webapp.services.site import Site
from webapp.web import context, csrf
from webapp.web.compression import compress
from webapp.web.errors import explain_errors
from webapp.web.middleware import Middleware
from webapp.web.pasted_links import mend_link
from webapp.web.preferences import expire_kept_pages
from webapp.web.routing import LARGEST_FORM, App
from webapp.web.session_cookie import set_up_session
from webapp.web.sign_in import set_up_sign_in
from webapp.web.templating import set_up_templates


def create_app(site: Site, titles: Registry, time_queued: Callable[[], float] = lambda: 0) -> App:
    """Make the app that serves a site's pages. `time_queued` tells it of the server's queue."""
    app = App(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_FORM
    app.extensions.update(site=site, titles=titles)
    app.before_request(context.begin_request)
    set_up_templates(app, titles)
    set_up_session(app, site.settings)
    csrf.check_forms(app)
    set_up_sign_in(app)
    context.htmx.init_app(app)
    explain_errors(app)
    app.before_request(mend_link)
    app.after_request(compress)

    app.after_request(expire_kept_pages)
    for topic in iter_modules(routes.__path__, "webapp.routes."):
        app.register_blueprint(import_module(topic.name).blueprint)
    wsgi_app = Middleware(app, time_queued)
    # Only what our own proxies added is believed, since a visitor can send these headers too.
    proxies = site.settings.proxies
    app.wsgi_app = ProxyFix(wsgi_app, x_for=proxies, x_proto=1) if proxies else wsgi_app  # type: ignore[method-assign,assignment]
    return app
