"""A table's page, its poll and its record."""

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from engine.records import write_record
from webapp.presenters.names import names_at
from webapp.presenters.table_page import table_page
from webapp.presenters.words import SOURCE_LANGUAGE, words_in
from webapp.routes import polling, visitor
from webapp.routes.context import site, titles, words
from webapp.services import positions, tables

PREFIX = "/t/<token:table_id>"

blueprint = Blueprint("table", __name__, url_prefix=PREFIX)


@blueprint.get("")
def show(table_id: str) -> str:
    return render_table(table_id, whole_page=True)


@blueprint.get("/poll")
def poll(table_id: str) -> ResponseReturnValue:
    version = tables.revision(site(), table_id)
    return polling.answer(version, lambda: render_table(table_id, whole_page=False))


@blueprint.get("/record.json")
def record(table_id: str) -> Response:
    english = words_in(SOURCE_LANGUAGE)
    found = positions.record(site(), table_id, lambda info: names_at(info, english))
    # Only the start of the id, since a record may go further than its table's address should.
    download = f'attachment; filename="{found.rules.name}-{table_id[:6]}.json"'
    return Response(
        write_record(found), mimetype="application/json", headers={"Content-Disposition": download}
    )


def render_table(table_id: str, *, whole_page: bool, notice: str | None = None) -> str:
    user_id = visitor.user_id()
    sight = positions.look(site(), table_id, user_id)
    page = table_page(titles()[sight.info.game], sight, user_id, words())
    return render_template(
        "table/page.html" if whole_page else page.template,
        page=page,
        notice=notice,
        seen=polling.mark(sight.info.revision, user_id),
    )
