"""The rules pages, the switches for language and theme, and the health checks."""

from datetime import timedelta

from flask import Blueprint, Response, abort, render_template, request

from webapp.presenters.words import LANGUAGES
from webapp.services.admin import heartbeat
from webapp.services.notices import subscriptions
from webapp.web import sign_in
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
    return _remember(LANGUAGE_COOKIE, chosen)


@blueprint.post("/theme")
def theme() -> Response:
    chosen = request.form.get("theme", "")
    return _remember(THEME_COOKIE, chosen) if chosen in THEMES else abort(400)


def _remember(cookie: str, value: str) -> Response:
    response, secure = go_to_next_page(), site().settings.is_https
    response.set_cookie(
        cookie, value, timedelta(days=365), secure=secure, httponly=True, samesite="Lax"
    )
    return response


@blueprint.get("/healthz")
def health() -> Response:
    site().check_database()
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/healthz/worker")
def worker_health() -> Response:
    trouble = heartbeat.worker_trouble(site())
    return Response(f"{trouble or 'ok'}\n", 503 if trouble else 200, mimetype="text/plain")
