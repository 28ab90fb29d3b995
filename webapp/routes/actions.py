"""What people do at a table. Refused or not, the answer is the table as it now stands."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from engine.levels import DEFAULT_LEVEL
from engine.refusal import N_, Refusal
from engine.text import plain, whole_number
from webapp.presenters.order_forms import choice
from webapp.routes import visitor
from webapp.routes.context import from_htmx, site, titles
from webapp.routes.errors import status_of
from webapp.routes.navigation import go_to
from webapp.routes.table import PREFIX, render_table
from webapp.services import (
    absence,
    bot_turns,
    clocks,
    copies,
    hints,
    invitations,
    orders,
    play,
    seating,
    talk,
)
from webapp.services.refusals import Unavailable

blueprint = Blueprint("actions", __name__, url_prefix=PREFIX)


def action(act: Callable[[str, int], str | None]) -> Callable[[str], ResponseReturnValue]:
    """Route POST /t/ID/<the function's name> to it. It may give back another table to go to."""

    @blueprint.post(f"/{act.__name__.replace('_', '-')}")
    @wraps(act)
    def answer(table_id: str) -> ResponseReturnValue:
        try:
            elsewhere = act(table_id, visitor.required_id())
        except Refusal as refusal:
            table = render_table(table_id, whole_page=not from_htmx(), refusal=refusal)
            return table, status_of(refusal)
        if from_htmx() and not elsewhere:
            # It is stored by now, so a failure to draw it must not be told as "not done".
            with suppress(Unavailable):
                return render_table(table_id, whole_page=False)
        return go_to(url_for("table.show", table_id=elsewhere or table_id))

    return answer


@action
def move(table_id: str, user_id: int) -> None:
    version = whole_number(request.form.get("version"))
    if version is None:
        raise Refusal(N_("That move did not say which turn it was for, so it was not made."))
    play.make_move(site(), table_id, play.Mover(user_id), version, request.form.get("move", ""))


@action
def order(table_id: str, user_id: int) -> None:
    def read(game: str) -> tuple[Struct, orders.Fields]:
        form = titles()[game].order_form
        if form is None:
            raise orders.LateOrder
        return form.read(request.form.to_dict(flat=False))

    scope = whole_number(request.form.get("scope"))
    if "cancel" in request.form:
        orders.cancel(site(), table_id, user_id, scope)
    else:
        orders.save(site(), table_id, user_id, scope, read)


@action
def hint(table_id: str, user_id: int) -> None:
    hints.ask(site(), table_id, user_id)


@action
def join(table_id: str, user_id: int) -> None:
    seating.join(site(), table_id, user_id)


@action
def leave(table_id: str, user_id: int) -> None:
    seating.leave(site(), table_id, user_id)


@action
def remove(table_id: str, user_id: int) -> None:
    seating.remove(site(), table_id, user_id, whole_number(request.form.get("sitter")))


@action
def fill(table_id: str, user_id: int) -> None:
    seating.fill_with_bots(site(), table_id, user_id, _level())


@action
def cancel(table_id: str, user_id: int) -> None:
    seating.cancel(site(), table_id, user_id)


@action
def speed(table_id: str, user_id: int) -> None:
    bot_turns.set_quick(site(), table_id, user_id, request.form.get("quick") == "true")


@action
def invite(table_id: str, user_id: int) -> None:
    invitations.invite(site(), table_id, user_id, request.form.get("opponent", ""))


@action
def decline(table_id: str, user_id: int) -> None:
    invitations.decline(site(), table_id, user_id)


@action
def rematch(table_id: str, user_id: int) -> str:
    return invitations.rematch(site(), table_id, user_id)


@action
def more_time(table_id: str, user_id: int) -> None:
    clocks.give_time(site(), table_id, user_id, whole_number(request.form.get("deadline")))


@action
def stand_in(table_id: str, user_id: int) -> None:
    absence.call_stand_in(site(), table_id, user_id)


@action
def take_back(table_id: str, user_id: int) -> None:
    absence.take_back(site(), table_id, user_id)


@action
def hand_over(table_id: str, user_id: int) -> None:
    if "sure" not in request.form:
        raise Refusal(N_("Tick the box to show that you mean it."))
    absence.hand_over(site(), table_id, user_id)


@action
def abandon(table_id: str, user_id: int) -> None:
    absence.vote_to_abandon(site(), table_id, user_id, request.form.get("agree") == "true")


@action
def chat(table_id: str, user_id: int) -> None:
    talk.say(site(), table_id, user_id, request.form.get("message", ""))


@action
def notes(table_id: str, user_id: int) -> None:
    talk.keep_notes(site(), table_id, user_id, request.form.get("notes", ""))


@action
def dismiss(table_id: str, user_id: int) -> None:
    talk.dismiss_recap(site(), table_id, user_id, whole_number(request.form.get("seen")))


@action
def practice(table_id: str, user_id: int) -> str:
    number, seat = (whole_number(request.form.get(name)) for name in ("number", "seat"))
    afresh = choice(request.form.to_dict(flat=False), "deal", ("same", "afresh")) == "afresh"
    return copies.practise(site(), table_id, user_id, number, seat, _level(), afresh=afresh)


def _level() -> str:
    return plain(request.form.get("level", "")) or DEFAULT_LEVEL
