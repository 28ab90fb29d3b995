"""Opening a table, a game against bots or a guided one, and the forms for a change or rematch."""

from collections.abc import Callable
from statistics import median_high

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.levels import FIRST_LEVEL
from engine.refusal import Refusal
from webapp.presenters.titles import Title
from webapp.services.circles import access
from webapp.services.refusals import Unconfirmed
from webapp.services.seating import changes, invitations, newcomers, opening
from webapp.services.seating.opening import Plan
from webapp.web import client, sign_in, table_form
from webapp.web.client import Credentials
from webapp.web.context import site, titles
from webapp.web.errors import status_of
from webapp.web.forms import errors_from
from webapp.web.navigation import go_to
from webapp.web.table_form import TableForm

blueprint = Blueprint("new_table", __name__)


@blueprint.route("/tables/new", methods=["GET", "POST"])
def form(sent: TableForm) -> ResponseReturnValue:
    user_id = sign_in.user_id()
    if user_id is None and (sent.circle or not _may_give_name(sent)):
        return sign_in.ask_to_sign_in()
    circle = access.own_circle(site(), sent.circle, user_id) if user_id and sent.circle else None

    def page(errors: dict[str, str]) -> str:
        return table_form.render("new_table.html", None, errors, circle=circle)

    if request.method != "POST":
        return page({})
    plan = table_form.plan_from(sent, table_form.sent_values(sent))
    return _open(sent, plan, sent.form_id, page, circle.id if circle else None)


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


@blueprint.route("/learn/<game>", methods=["GET", "POST"])
def guided(game: str, sent: TableForm) -> ResponseReturnValue:
    """Open a guided game against easy bots, or go back to the one that is running."""
    title = _title(game)
    if title.lesson is None:
        abort(404)
    seats = title.game.rules.seats[0]
    plan = Plan(game, seats, seats - 1, "easy", title.guided_options, is_guided=True)
    return _open_at_once(sent, title, plan, "guided")


@blueprint.route("/play/<game>", methods=["GET", "POST"])
def against_bots(game: str, sent: TableForm) -> ResponseReturnValue:
    title = _title(game)
    seats = median_high(title.game.rules.seats)
    plan = Plan(game, seats, seats - 1, FIRST_LEVEL, title.quick_options)
    return _open_at_once(sent, title, plan, sent.form_id)


def _title(game: str) -> Title:
    return titles().get(game) or abort(404)


def _may_give_name(sent: TableForm) -> bool:
    """Say whether a visitor is to get an account by name, and not be sent to sign in."""
    if request.method == "POST":
        return "username" in sent.fields
    return site().settings.registration == "open"


def _open_at_once(sent: TableForm, title: Title, plan: Plan, form_id: str) -> ResponseReturnValue:
    """Answer for a game that needs no choices. Its page asks a visitor only for their name."""

    def page(errors: dict[str, str]) -> str:
        return render_template("name.html", title=title, is_guided=plan.is_guided, errors=errors)

    if not (sign_in.account() or _may_give_name(sent)):
        return sign_in.ask_to_sign_in()
    return _open(sent, plan, form_id, page) if request.method == "POST" else page({})


def _open(
    sent: TableForm,
    plan: Plan,
    form_id: str,
    page: Callable[[dict[str, str]], str],
    circle_id: str | None = None,
) -> ResponseReturnValue:
    """Open a table, with an account for a visitor, or draw `page` with the refusal."""
    try:
        if user_id := sign_in.user_id():
            table_id = opening.open_table(site(), user_id, plan, form_id, circle_id)
        else:
            sign_in.check_may_end()
            applicant = client.applicant(Credentials(username=sent.username))
            started, table_id = newcomers.open_table(site(), applicant, plan, form_id)
            sign_in.start(started)
    except Unconfirmed:
        raise
    except Refusal as refusal:
        return page(errors_from(refusal)), status_of(refusal)
    return go_to(url_for("table.show", table_id=table_id))
