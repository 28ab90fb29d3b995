"""A table's page and its poll."""

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from webapp.web import polling, table_drawing
from webapp.web.navigation import TABLE_PREFIX, go_to

blueprint = Blueprint("table", __name__, url_prefix=TABLE_PREFIX)


@blueprint.get("", strict_slashes=False)
def show(table_id: str) -> ResponseReturnValue:
    table = table_drawing.TableDrawing(table_id)
    if table.page.info.origin == "upload":
        return go_to(url_for("review.show", table_id=table_id))
    return table.whole_page()


@blueprint.get("/poll")
def poll(table_id: str) -> ResponseReturnValue:
    if reload := polling.reload_for_other_user():
        return reload
    table = table_drawing.TableDrawing(table_id)
    return table.patch() if table.has_news() else ("", 204)
