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
from webapp.web.forms import errors_from
from webapp.web.navigation import TABLE_PREFIX, go_to

blueprint = Blueprint("new_table", __name__)


@blueprint.route("/tables/new", methods=["GET", "POST"])
@login_required
def form() -> ResponseReturnValue:
    link = request.values.get("circle")
    circle = access.own_circle(site(), link, current_user.id) if link else None
    errors, status = {}, 200
    if request.method == "POST":
        plan, form_id = table_form.plan_from(table_form.sent_values()), request.form.get("form_id")
        try:
            made = opening.open_table(
                site(), current_user.id, plan, form_id, circle.id if circle else None
            )
            return go_to(url_for("table.show", table_id=made))
        except Refusal as refusal:
            errors, status = errors_from(refusal), status_of(refusal)
    more = {"form_id": site().token(), "circle": circle}
    return table_form.render("new_table.html", None, errors, **more), status


@blueprint.get("/tables/length")
def length() -> str:
    """Say how long the game that the form now describes will take."""
    return render_template("length.html", length=table_form.length(table_form.sent_values()))


@blueprint.get(f"{TABLE_PREFIX}/settings")
@login_required
def settings(table_id: str) -> str:
    return table_form.render_change(changes.load(site(), table_id, current_user.id), {})


@blueprint.get(f"{TABLE_PREFIX}/rematch")
@login_required
def rematch(table_id: str) -> str:
    return table_form.render_change(invitations.rematch_plan(site(), table_id, current_user.id), {})


@blueprint.post("/learn/<game>")
@login_required
def guided(game: str) -> Response:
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
