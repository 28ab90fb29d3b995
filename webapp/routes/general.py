"""Static files, the rules, the switches for language, theme and cover, and the health checks."""

from flask import Blueprint, Response, abort, render_template, request, send_from_directory

from webapp.paths import STATIC
from webapp.presenters.words import LANGUAGES
from webapp.services.admin import health as site_health
from webapp.services.notices import subscriptions
from webapp.web import preferences, sign_in
from webapp.web.context import LANGUAGE_COOKIE, THEME_COOKIE, THEMES, site, titles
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
    troubles = [f"{one.sentence}\n" for one in findings if one.state == "trouble"]
    return Response("".join(troubles) or "ok\n", 503 if troubles else 200, mimetype="text/plain")
