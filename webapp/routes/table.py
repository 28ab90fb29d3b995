"""A table's page, its poll, and its earlier chat."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.text import whole_number
from webapp.services.tables import chat
from webapp.web import polling, preferences, push_offer, sign_in
from webapp.web.context import site
from webapp.web.navigation import TABLE_PREFIX, go_to
from webapp.web.table_drawing import TableDrawing

blueprint = Blueprint("table", __name__, url_prefix=TABLE_PREFIX)


@blueprint.get("", strict_slashes=False)
def show(table_id: str) -> ResponseReturnValue:
    table = TableDrawing(table_id, sign_in.user_id())
    if table.page.info.origin == "upload":
        return go_to(url_for("review.show", table_id=table_id))
    account = sign_in.account()
    return table.whole_page(offers_push=account and push_offer.due(account, table.page))


@blueprint.get("/chat")
@login_required
def earlier_chat(table_id: str) -> str:
    before = whole_number(request.args.get("before"))
    lines, has_more = chat.earlier(site(), table_id, current_user.id, before)
    return render_template("earlier_chat.html", table_id=table_id, lines=lines, has_more=has_more)


@blueprint.get("/poll")
def poll(table_id: str) -> ResponseReturnValue:
    user_id = sign_in.user_id()
    if reload := polling.reload_unless_drawn_for(user_id):
        return reload
    table = TableDrawing(table_id, user_id)
    if not polling.is_from_earlier_release():
        return table.patch() if table.has_news() else ("", 204)
    # Its styles might not hide what this release draws.
    return (
        go_to(url_for("table.show", table_id=table_id))
        if preferences.is_covered()
        else table.patch()
    )
