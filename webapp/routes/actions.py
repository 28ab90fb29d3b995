"""What people do at a table. Refused or not, the answer is the table as it now stands."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeAlias

from flask import Blueprint, flash, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from engine.levels import DEFAULT_LEVEL
from engine.refusal import N_, Refusal
from engine.text import whole_number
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
    player_view,
    recaps,
    stand_ins,
    votes,
)
from webapp.services.refusals import BadField, Conflict, Unavailable, Unconfirmed
from webapp.services.seating import changes, invitations, newcomers, seats
from webapp.services.tables import guesses
from webapp.services.tables import notes as private_notes
from webapp.services.tables.chat import mark_read, say
from webapp.web import client, preferences, sign_in, table_form
from webapp.web.client import Credentials
from webapp.web.context import htmx, site, titles, words
from webapp.web.errors import status_of
from webapp.web.forms import ChatForm, Form, Number, Pressed, Text, Word, YesOrNo, errors_from
from webapp.web.navigation import go_to, next_page
from webapp.web.poll_address import PollAddress
from webapp.web.table_drawing import TableDrawing
from webapp.web.table_form import TableForm

blueprint = Blueprint("actions", __name__)


@dataclass(frozen=True)
class Said:
    """What an action has to tell its player, beyond what the table shows."""

    sentence: str


Action: TypeAlias = Callable[[str, int, Any], str | Said | moves.Written | None]


def action(address: str, **options: Any) -> Callable[[Action], None]:
    """Route a POST to something that a player does. It may return another table to go to."""

    def register(act: Action) -> None:
        @blueprint.post(address, page="table.show", **options)
        @wraps(act)
        def answer(table_id: str, form: Form) -> ResponseReturnValue:
            return _answer(table_id, form, act)

    return register


def _answer(table_id: str, form: Form, act: Action) -> ResponseReturnValue:
    own, user_id = site(), sign_in.user_id()
    name = "plan" if isinstance(form, OrderForm) and (form.plan or form.wait) else act.__name__
    if user_id is None:
        return sign_in.ask_to_sign_in()
    try:
        if form.restored not in (None, own.identity.restored_at):
            raise Conflict(
                N_("That page was from before the site was restored, so nothing was done.")
            )
        outcome = act(table_id, user_id, form)
    except Unconfirmed:
        raise
    except Refusal as refusal:
        return _refused(table_id, form, name, refusal)
    if isinstance(outcome, str):
        return go_to(url_for("table.show", table_id=outcome))
    answer = words()(outcome.sentence) if isinstance(outcome, Said) else None
    if htmx:
        # It is stored by now, so a failure to draw it must not be told as "not done".
        with suppress(Unavailable):
            written = outcome if isinstance(outcome, moves.Written) else None
            table = player_view.load(own, table_id, user_id, written=written)
            return TableDrawing(table, name, answer=answer).patch(PollAddress.parse(form.panels))
    if answer:
        flash(answer)
    return go_to(next_page() or url_for("table.show", table_id=table_id))


def _refused(table_id: str, form: Form, name: str, refusal: Refusal) -> ResponseReturnValue:
    user_id = sign_in.user_id()
    # That form has a page of its own.
    if user_id and isinstance(form, TableForm) and isinstance(refusal, BadField):
        load = invitations.rematch_plan if name == "rematch" else changes.load
        page = table_form.render_change(load(site(), table_id, user_id), errors_from(refusal))
    else:
        table = TableDrawing(player_view.load(site(), table_id, user_id), name, refusal)
        page = table.patch(PollAddress.parse(form.panels)) if htmx else table.whole_page()
    return page, status_of(refusal)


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
    plan: Pressed = False
    wait: Pressed = False
    """These two are the buttons of the table's question, where their refusal belongs."""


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


@blueprint.post("/t/<token:table_id>/join", page="table.show", lane="passwords")
def join(table_id: str, form: Credentials) -> ResponseReturnValue:
    """Take a seat. A visitor who is not signed in gets an account with it."""
    if sign_in.account() or "username" not in form.fields:
        return _answer(table_id, form, _take_seat)
    sign_in.check_may_end()
    try:
        started = newcomers.join(site(), table_id, client.applicant(form))
    except Refusal as refusal:
        return _refused(table_id, form, "join", refusal)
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
    answer = paces.withdraw if form.withdraw else paces.vote if form.agree else paces.decline
    answer(site(), table_id, user_id, form.pace)


@action("/t/<token:table_id>/no-tips")
def no_tips(table_id: str, user_id: int, form: Form) -> None:
    recaps.put_tips_away(site(), table_id, user_id)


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


@action("/t/<token:table_id>/chat")
def chat(table_id: str, user_id: int, form: ChatForm) -> None:
    say(site(), table_id, user_id, form.message, form.after)


class ReadChatForm(Form, frozen=True):
    line: Number = None


@action("/t/<token:table_id>/read-chat")
def read_chat(table_id: str, user_id: int, form: ReadChatForm) -> None:
    mark_read(site(), table_id, user_id, form.line)


class EndingForm(Form, frozen=True):
    ending: Number = None


@action("/t/<token:table_id>/saw-ending")
def saw_ending(table_id: str, user_id: int, form: EndingForm) -> None:
    recaps.mark_ending_seen(site(), table_id, user_id, form.ending)


class DismissForm(Form, frozen=True):
    seen: Number = None


@action("/t/<token:table_id>/dismiss")
def dismiss(table_id: str, user_id: int, form: DismissForm) -> None:
    recaps.dismiss(site(), table_id, user_id, form.seen)


class NotesForm(Form, frozen=True):
    notes: Text = ""
    was: Text = ""


@action("/t/<token:table_id>/notes")
def notes(table_id: str, user_id: int, form: NotesForm) -> Said:
    if private_notes.save(site(), table_id, user_id, form.notes, form.was):
        return Said(N_("These notes had changed in another tab, so both texts are kept."))
    return Said(N_("Saved."))


class GuessForm(Form, frozen=True):
    guess: Word = ""


@action("/t/<token:table_id>/guess")
def guess(table_id: str, user_id: int, form: GuessForm) -> None:
    rival, _, guessed = form.guess.partition(" ")
    guesses.pencil(
        site(), table_id, user_id, whole_number(rival), guessed, lambda game: titles()[game].guesses
    )
