"""Opening a table or a guided first game, and the forms for a change or a rematch."""

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.refusal import Refusal
from webapp.services.circles import access
from webapp.services.seating import changes, invitations, opening
from webapp.web import table_form
from webapp.web.context import site, titles
from webapp.web.errors import status_of
from webapp.web.forms import Form, errors_from
from webapp.web.navigation import go_to
from webapp.web.table_form import TableForm

blueprint = Blueprint("new_table", __name__)


@blueprint.route("/tables/new", methods=["GET", "POST"])
@login_required
def form(sent: TableForm) -> ResponseReturnValue:
    circle = access.own_circle(site(), sent.circle, current_user.id) if sent.circle else None
    errors, status = {}, 200
    if request.method == "POST":
        plan = table_form.plan_from(sent, table_form.sent_values(sent))
        try:
            made = opening.open_table(
                site(), current_user.id, plan, sent.form_id, circle.id if circle else None
            )
            return go_to(url_for("table.show", table_id=made))
        except Refusal as refusal:
            errors, status = errors_from(refusal), status_of(refusal)
    return table_form.render("new_table.html", None, errors, circle=circle), status


@blueprint.get("/tables/length")
def length(sent: TableForm) -> str:
    """Say how long the game that the form now describes will take."""
    return render_template(
        "length.html", length=table_form.length(sent, table_form.sent_values(sent))
    )


@blueprint.get("/t/<token:table_id>/settings")
@login_required
def settings(table_id: str, sent: TableForm) -> str:
    return table_form.render_change(changes.load(site(), table_id, current_user.id), {})


@blueprint.get("/t/<token:table_id>/rematch")
@login_required
def rematch(table_id: str, sent: TableForm) -> str:
    return table_form.render_change(invitations.rematch_plan(site(), table_id, current_user.id), {})


@blueprint.post("/learn/<game>")
@login_required
def guided(game: str, sent: Form) -> Response:
    return start_guided_game(game, current_user.id)


def start_guided_game(game: str, user_id: int) -> Response:
    """Open a guided game against easy bots, or go back to the one that is running."""
    title = titles().get(game)
    if title is None or title.lesson is None:
        abort(404)
    seats = title.game.rules.seats[0]
    plan = opening.Plan(game, seats, seats - 1, "easy", title.guided_options, is_guided=True)
    table_id = opening.open_table(site(), user_id, plan, form_id="guided")
    return go_to(url_for("table.show", table_id=table_id))
