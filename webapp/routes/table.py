"""A table's page, its poll, and its earlier chat."""

from wsgiref.types import WSGIEnvironment

from flask import Blueprint, Flask, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.text import whole_number
from webapp.services.accounts.sign_ins import Account
from webapp.services.admin import reports
from webapp.services.play import player_view
from webapp.services.tables import chat, revisions
from webapp.web import polls, preferences, push_offer, sign_in
from webapp.web.context import site
from webapp.web.navigation import go_to, this_page
from webapp.web.poll_address import edition
from webapp.web.routing import QuietAnswer, once_a_request
from webapp.web.table_drawing import TableDrawing

blueprint = Blueprint("table", __name__)


@blueprint.get("/t/<token:table_id>", strict_slashes=False, page="table.show")
def show(table_id: str) -> ResponseReturnValue:
    table = TableDrawing(player_view.load(site(), table_id, sign_in.user_id()))
    if table.page.info.origin == "upload":
        return go_to(url_for("review.show", table_id=table_id))
    account = sign_in.account()
    return table.whole_page(offers_push=account and push_offer.due(account, table.page))


@blueprint.get("/t/<token:table_id>/chat")
@login_required
def earlier_chat(table_id: str) -> str:
    before = whole_number(request.args.get("before"))
    lines, has_more = chat.earlier(site(), table_id, current_user.id, before)
    return render_template(
        "earlier_chat.html",
        table_id=table_id,
        lines=lines,
        has_more=has_more,
        reported=reports.made_by(site(), current_user.id),
    )


@once_a_request
def _read_revision(
    app: Flask, environ: WSGIEnvironment, table_id: str
) -> tuple[str, Account | None]:
    return revisions.current(app.extensions["site"], table_id, sign_in.token_in(app, environ))


def _if_quiet(app: Flask, environ: WSGIEnvironment, table_id: str) -> QuietAnswer | None:
    own = app.extensions["site"]
    revision, account = _read_revision(app, environ, table_id)
    is_quiet = polls.address_of(environ).is_at(own, revision, account.id if account else None)
    return polls.NO_NEWS if is_quiet else None


@blueprint.get("/t/<token:table_id>/poll", page="table.show", is_poll=True, if_quiet=_if_quiet)
def poll(table_id: str) -> ResponseReturnValue:
    own, had = site(), polls.address_of(request.environ)
    revision, account = _read_revision(current_app, request.environ, table_id)
    sign_in.set_loaded_account(account)
    user_id = sign_in.user_id()
    if had.is_at(own, revision, user_id):
        return "", 204
    if reload := polls.reload_unless_drawn_for(had, user_id):
        return reload
    # An earlier release's styles might not hide what this one draws.
    if had.edition != edition(own) and preferences.is_covered():
        return go_to(this_page())
    return TableDrawing(player_view.load(own, table_id, user_id, revision)).patch(had)
