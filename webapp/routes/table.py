"""A table's page and its poll."""

from contextlib import suppress

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from webapp.services.refusals import Unavailable
from webapp.services.tables import chat
from webapp.web import polling, push_offer, sign_in
from webapp.web.context import site
from webapp.web.navigation import TABLE_PREFIX, go_to
from webapp.web.table_drawing import TableDrawing

blueprint = Blueprint("table", __name__, url_prefix=TABLE_PREFIX)


@blueprint.get("", strict_slashes=False)
def show(table_id: str) -> ResponseReturnValue:
    table = TableDrawing(table_id, sign_in.user_id())
    if table.page.info.origin == "upload":
        return go_to(url_for("review.show", table_id=table_id))
    account, private = sign_in.account(), table.page.private
    if account and private and private.unread_chat:
        # A full disk must not take the page away.
        with suppress(Unavailable):
            chat.mark_read(site(), table_id, account.id, private.unread_chat)
    return table.whole_page(offers_push=bool(account and push_offer.is_due(account, table.page)))


@blueprint.get("/poll")
def poll(table_id: str) -> ResponseReturnValue:
    user_id = sign_in.user_id()
    if reload := polling.reload_unless_drawn_for(user_id):
        return reload
    table = TableDrawing(table_id, user_id)
    return table.patch() if table.has_news() else ("", 204)
