"""A table's page, its poll and its record."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from engine.records import write_record
from engine.refusal import Refusal
from webapp.presenters.names import names_at
from webapp.presenters.table_page import table_page
from webapp.presenters.words import SOURCE_LANGUAGE, words_in
from webapp.routes import polling, visitor
from webapp.routes.context import site, titles, words
from webapp.routes.forms import WHOLE_FORM, errors_from
from webapp.services import positions, sight, tables
from webapp.services.orders import LateOrder

PREFIX = "/t/<token:table_id>"

blueprint = Blueprint("table", __name__, url_prefix=PREFIX)


@blueprint.get("", strict_slashes=False)
def show(table_id: str) -> str:
    return render_table(table_id, whole_page=True)


@blueprint.get("/poll")
def poll(table_id: str) -> ResponseReturnValue:
    version = _version(tables.revisions(site(), table_id, visitor.claimed_id()))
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


def render_table(table_id: str, *, whole_page: bool, refusal: Refusal | None = None) -> str:
    user_id = visitor.user_id()
    seen = sight.look(site(), table_id, user_id)
    page = table_page(titles()[seen.info.game], seen, user_id, words())
    errors = errors_from(refusal) if refusal else {}
    if isinstance(refusal, LateOrder) and page.offers_order:
        errors = {"order": errors[WHOLE_FORM]}
    return render_template(
        "table/page.html" if whole_page else page.template,
        page=page,
        errors=errors,
        notice=errors.get(WHOLE_FORM),
        # What was sent goes back into its form, in case no script has kept it there.
        typed=request.form.to_dict(flat=False) if refusal else {},
        seen=polling.mark(_version(seen.revisions), user_id),
    )


def _version(revisions: tuple[int, int]) -> str:
    return "-".join(map(str, revisions))
