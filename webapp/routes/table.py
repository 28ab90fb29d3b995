"""A table's page and its poll."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import Refusal
from webapp.presenters.table_page import table_page
from webapp.routes import polling, visitor
from webapp.routes.context import site, titles, words
from webapp.routes.forms import WHOLE_FORM, errors_from
from webapp.routes.navigation import go_to
from webapp.services import sight, tables
from webapp.services.orders import LateOrder

PREFIX = "/t/<token:table_id>"

blueprint = Blueprint("table", __name__, url_prefix=PREFIX)


@blueprint.get("", strict_slashes=False)
def show(table_id: str) -> ResponseReturnValue:
    if tables.is_upload(site(), table_id):
        return go_to(url_for("review.show", table_id=table_id))
    return render_table(table_id, whole_page=True)


@blueprint.get("/poll")
def poll(table_id: str) -> ResponseReturnValue:
    version, _ = tables.glance(site(), table_id, visitor.claimed_id())
    return polling.answer(version, lambda: render_table(table_id, whole_page=False))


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
        review=None,
        errors=errors,
        notice=errors.get(WHOLE_FORM),
        # What was sent goes back into its form, in case no script has kept it there.
        typed=request.form.to_dict(flat=False) if refusal else {},
        seen=polling.mark(seen.version, user_id),
    )
