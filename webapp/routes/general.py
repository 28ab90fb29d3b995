"""The rules pages, the switches for language, theme and the cover, and the health checks."""

from flask import Blueprint, Response, abort, render_template, request

from webapp.presenters.words import LANGUAGES
from webapp.services.admin import health as site_health
from webapp.services.notices import subscriptions
from webapp.web import preferences, sign_in
from webapp.web.context import LANGUAGE_COOKIE, THEME_COOKIE, THEMES, site, titles
from webapp.web.navigation import go_to_next_page

blueprint = Blueprint("general", __name__)


@blueprint.get("/rules/<game>")
def rules(game: str) -> str:
    title = titles().get(game) or abort(404)
    return render_template(title.template("rules"), title=title)


@blueprint.post("/language")
def language() -> Response:
    chosen = request.form.get("language", "")
    if chosen not in LANGUAGES:
        abort(400)
    if user_id := sign_in.user_id():
        subscriptions.set_language(site(), user_id, chosen)
    return preferences.remember(go_to_next_page(), LANGUAGE_COOKIE, chosen)


@blueprint.post("/theme")
def theme() -> Response:
    chosen = request.form.get("theme", "")
    if chosen not in THEMES:
        abort(400)
    return preferences.remember(go_to_next_page(), THEME_COOKIE, chosen)


@blueprint.post("/cover")
def cover() -> Response:
    return preferences.set_cover(go_to_next_page(), request.form.get("covered") == "true")


@blueprint.get("/healthz")
def health() -> Response:
    return _report([site_health.writing(site())])


@blueprint.get("/healthz/worker")
def worker_health() -> Response:
    return _report(site_health.troubles(site()))


def _report(findings: list[site_health.Finding]) -> Response:
    troubles = [f"{one.sentence}\n" for one in findings if one.state == "trouble"]
    return Response("".join(troubles) or "ok\n", 503 if troubles else 200, mimetype="text/plain")
