"""Static files, the rules, About, the switches for language, theme and cover, health checks."""

from contextlib import suppress

from flask import Blueprint, Response, abort, render_template, request, send_from_directory

from webapp.paths import STATIC
from webapp.presenters.words import LANGUAGES
from webapp.services.admin import health as site_health
from webapp.services.admin import nightly_backups
from webapp.services.notices import subscriptions
from webapp.services.refusals import Unavailable
from webapp.web import preferences, sign_in
from webapp.web.context import LANGUAGE_COOKIE, THEME_COOKIE, THEMES, is_poll, site, titles
from webapp.web.forms import Form, Text, YesOrNo
from webapp.web.navigation import go_to_next_page

blueprint = Blueprint("general", __name__)


class Preference(Form, frozen=True):
    language: Text = ""
    theme: Text = ""
    covered: YesOrNo = False


@blueprint.get("/static/<path:filename>", lane="files", is_public=True)
def static(filename: str) -> Response:
    """Let browsers keep a file for a year if its address has a fingerprint, or else ask."""
    max_age = 365 * 86_400 if "v" in request.args else None
    return send_from_directory(STATIC, filename, max_age=max_age)


@blueprint.get("/rules/<game>", is_public=True)
def rules(game: str) -> str:
    title = titles().get(game) or abort(404)
    return render_template(title.template("rules"), title=title)


@blueprint.get("/about")
def about() -> str:
    return render_template("about.html", backup_days=nightly_backups.days_kept(site().settings))


@blueprint.before_app_request
def watch_for_a_proxy() -> None:
    """Let the doctor know of a proxy in front of a site whose links cannot work through it."""
    is_proxied = any(name in request.headers for name in ("X-Forwarded-For", "Forwarded"))
    if is_proxied and request.method == "GET" and not is_poll() and site().settings.has_local_links:
        with suppress(Unavailable):
            site_health.note_proxy(site())


@blueprint.post("/language")
def language(form: Preference) -> Response:
    if form.language not in LANGUAGES:
        abort(400)
    if user_id := sign_in.user_id():
        subscriptions.set_language(site(), user_id, form.language)
    return preferences.remember(go_to_next_page(), LANGUAGE_COOKIE, form.language)


@blueprint.post("/theme")
def theme(form: Preference) -> Response:
    if form.theme not in THEMES:
        abort(400)
    return preferences.remember(go_to_next_page(), THEME_COOKIE, form.theme)


@blueprint.post("/cover")
def cover(form: Preference) -> Response:
    return preferences.set_cover(go_to_next_page(), form.covered)


@blueprint.get("/healthz", lane="health")
def health() -> Response:
    return _report([site_health.writing(site())])


@blueprint.get("/healthz/worker", lane="health")
def worker_health() -> Response:
    return _report(site_health.troubles(site()))


def _report(findings: list[site_health.Finding]) -> Response:
    troubles = [f"{one.in_english[0]}\n" for one in findings if one.state == "trouble"]
    return Response("".join(troubles) or "ok\n", 503 if troubles else 200, mimetype="text/plain")
