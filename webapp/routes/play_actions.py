"""Moves and orders, and what the players do about the clock and one another."""

from functools import partial

from flask import Blueprint
from msgspec import Struct

from engine.refusal import N_, Refusal
from engine.views import AnyView
from webapp.presenters.order_forms import read_order
from webapp.services.play import (
    bot_turns,
    clocks,
    hints,
    moves,
    orders,
    paces,
    pauses,
    plans,
    stand_ins,
    votes,
)
from webapp.web import preferences
from webapp.web.context import site, titles
from webapp.web.forms import Form, Number, Pressed, Text, Word, YesOrNo
from webapp.web.table_actions import table_action

blueprint = Blueprint("play_actions", __name__)
action = partial(table_action, blueprint)


class MoveForm(Form, frozen=True):
    move: Text = ""
    version: Number = None
    then: Word = ""
    """What to do next, such as "reveal,return". See `moves.make_move`."""


@action("/t/<token:table_id>/move")
def move(table_id: str, user_id: int, form: MoveForm) -> moves.Written:
    if form.version is None:
        raise Refusal(N_("That move did not say which turn it was for, so it was not made."))
    mover = moves.Mover(user_id, preferences.is_covered())
    then = form.then.split(",") if form.then else ()
    return moves.make_move(site(), table_id, mover, form.version, form.move, then)


class OrderForm(Form, frozen=True):
    """The order's own fields are its game's."""

    scope: Number = None
    seen: Number = None
    was: Text = ""
    cancel: Pressed = False
    wait: Pressed = False


@action("/t/<token:table_id>/order")
def order(table_id: str, user_id: int, form: OrderForm) -> None:
    def read(game: str, view: AnyView) -> tuple[Struct, orders.Fields]:
        title = titles()[game]
        if title.order_form is None or title.game.orders is None:
            raise orders.LateOrder
        return read_order(title.order_form, title.game.orders, view, form.fields)

    shown = orders.Shown(form.scope, form.seen, form.was)
    if form.cancel:
        orders.cancel(site(), table_id, user_id, shown)
    elif form.wait:
        plans.wait_for_turn(site(), table_id, user_id, form.scope)
    else:
        orders.save(site(), table_id, user_id, shown, read)


@action("/t/<token:table_id>/hint", lane="thinking")
def hint(table_id: str, user_id: int, form: Form) -> None:
    hints.ask(site(), table_id, user_id)


class SpeedForm(Form, frozen=True):
    quick: YesOrNo = False


@action("/t/<token:table_id>/speed")
def speed(table_id: str, user_id: int, form: SpeedForm) -> None:
    """Switch the bots' pause off or on."""
    bot_turns.set_quick(site(), table_id, user_id, form.quick)


class ReadyForm(Form, frozen=True):
    all: YesOrNo = True


@action("/t/<token:table_id>/ready")
def ready(table_id: str, user_id: int, form: ReadyForm) -> None:
    pauses.say_ready(site(), table_id, user_id, for_all="all" in form.fields and form.all)


class MoreTimeForm(Form, frozen=True):
    deadline: Number = None


@action("/t/<token:table_id>/more-time")
def more_time(table_id: str, user_id: int, form: MoreTimeForm) -> None:
    clocks.give_time(site(), table_id, user_id, form.deadline)


@action("/t/<token:table_id>/pause")
def pause(table_id: str, user_id: int, form: Form) -> None:
    pauses.pause(site(), table_id, user_id)


@action("/t/<token:table_id>/resume")
def resume(table_id: str, user_id: int, form: Form) -> None:
    pauses.resume(site(), table_id, user_id)


class PaceForm(Form, frozen=True):
    pace: Word = ""
    agree: YesOrNo = True
    withdraw: Pressed = False


@action("/t/<token:table_id>/pace")
def pace(table_id: str, user_id: int, form: PaceForm) -> None:
    reply = paces.withdraw if form.withdraw else paces.vote if form.agree else paces.decline
    reply(site(), table_id, user_id, form.pace)


@action("/t/<token:table_id>/stand-in")
def stand_in(table_id: str, user_id: int, form: Form) -> None:
    stand_ins.call_stand_in(site(), table_id, user_id)


@action("/t/<token:table_id>/take-back")
def take_back(table_id: str, user_id: int, form: Form) -> None:
    stand_ins.take_back(site(), table_id, user_id)


@action("/t/<token:table_id>/hand-over")
def hand_over(table_id: str, user_id: int, form: Form) -> None:
    stand_ins.hand_over(site(), table_id, user_id, form.consent)


class VoteForm(Form, frozen=True):
    agree: YesOrNo = False
    pressed: Word = "propose"


@action("/t/<token:table_id>/abandon")
def abandon(table_id: str, user_id: int, form: VoteForm) -> None:
    """Vote on abandoning the game."""
    if form.agree:
        is_answer = form.pressed == "agree"
        votes.vote_to_abandon(site(), table_id, user_id, form.consent, only_if_proposed=is_answer)
    else:
        votes.vote_to_play_on(site(), table_id, user_id)
