"""Taking, offering and changing seats, until the game starts and for its rematch."""

from functools import partial

from flask import Blueprint, flash, url_for
from flask.typing import ResponseReturnValue

from engine.levels import DEFAULT_LEVEL
from engine.refusal import N_, Refusal
from webapp.services.seating import changes, invitations, newcomers, seats
from webapp.web import client, sign_in
from webapp.web.client import Credentials
from webapp.web.context import site, words
from webapp.web.forms import Form, Number, Pressed, Text, Word
from webapp.web.navigation import go_to
from webapp.web.table_actions import answer, refused, table_action
from webapp.web.table_form import TableForm

blueprint = Blueprint("seat_actions", __name__)
action = partial(table_action, blueprint)


@blueprint.post("/t/<token:table_id>/join", page="table.show", lane="passwords")
def join(table_id: str, form: Credentials) -> ResponseReturnValue:
    """Take a seat. A visitor who is not signed in gets an account with it."""
    if sign_in.account() or "username" not in form.fields:
        return answer(table_id, form, _take_seat)
    sign_in.check_may_end()
    try:
        started = newcomers.join(site(), table_id, client.applicant(form))
    except Refusal as refusal:
        return refused(table_id, form, "join", refusal)
    sign_in.start(started)
    return go_to(url_for("table.show", table_id=table_id))


def _take_seat(table_id: str, user_id: int, form: Form) -> str:
    seats.join(site(), table_id, user_id)
    # The whole page, in case the tab was drawn before its visitor signed in.
    return table_id


@action("/t/<token:table_id>/leave")
def leave(table_id: str, user_id: int, form: Form) -> str:
    seats.leave(site(), table_id, user_id)
    flash(words()(N_("You have left this table.")))
    return table_id


class RemoveForm(Form, frozen=True):
    sitter: Number = None


@action("/t/<token:table_id>/remove")
def remove(table_id: str, user_id: int, form: RemoveForm) -> None:
    seats.remove(site(), table_id, user_id, form.sitter)


class ProgramForm(Form, frozen=True):
    program: Number = None


@action("/t/<token:table_id>/withdraw-program")
def withdraw_program(table_id: str, user_id: int, form: ProgramForm) -> None:
    seats.withdraw_program(site(), table_id, user_id, form.program)


class FillForm(Form, frozen=True):
    level: Word = DEFAULT_LEVEL


@action("/t/<token:table_id>/fill")
def fill(table_id: str, user_id: int, form: FillForm) -> None:
    """Fill the free seats with bots, which starts the game."""
    seats.fill_with_bots(site(), table_id, user_id, form.level)


class InviteForm(Form, frozen=True):
    opponent: Text = ""


@action("/t/<token:table_id>/invite")
def invite(table_id: str, user_id: int, form: InviteForm) -> None:
    invitations.invite(site(), table_id, user_id, form.opponent)


@action("/t/<token:table_id>/decline")
def decline(table_id: str, user_id: int, form: Form) -> None:
    invitations.decline(site(), table_id, user_id)


class StartForm(Form, frozen=True):
    with_bots: Pressed = False


@action("/t/<token:table_id>/start")
def start(table_id: str, user_id: int, form: StartForm) -> None:
    seats.start_now(site(), table_id, user_id, adds_bots=form.with_bots)


@action("/t/<token:table_id>/settings")
def settings(table_id: str, user_id: int, form: TableForm) -> str:
    changes.change(site(), table_id, user_id, form.revise)
    return table_id


@action("/t/<token:table_id>/cancel")
def cancel(table_id: str, user_id: int, form: Form) -> None:
    seats.cancel(site(), table_id, user_id, form.consent)


@action("/t/<token:table_id>/rematch")
def rematch(table_id: str, user_id: int, form: TableForm) -> str:
    return invitations.rematch(site(), table_id, user_id, form.revise)
