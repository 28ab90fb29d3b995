"""What people do at a table. Refused or not, the answer is the table as it now stands."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import TypeAlias

from flask import Blueprint, flash, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from engine.refusal import N_, Refusal
from engine.text import plain, whole_number
from engine.views import AnyView
from webapp.presenters.order_forms import read_order
from webapp.services.play import (
    bot_turns,
    clocks,
    hints,
    moves,
    orders,
    pauses,
    player_view,
    stand_ins,
    votes,
)
from webapp.services.refusals import BadField, Conflict, Consent, Unavailable, Unconfirmed
from webapp.services.seating import changes, invitations, newcomers, seats
from webapp.services.tables import guesses
from webapp.services.tables import notes as private_notes
from webapp.services.tables.chat import mark_read, say
from webapp.web import client, preferences, sign_in, table_form
from webapp.web.context import htmx, site, titles, words
from webapp.web.errors import status_of
from webapp.web.forms import chosen_level, consent, errors_from, says_yes
from webapp.web.navigation import TABLE_PREFIX, go_to, next_page
from webapp.web.table_drawing import TableDrawing

blueprint = Blueprint("actions", __name__, url_prefix=TABLE_PREFIX)

# A field of these is refused on its own page, and not at the table.
_WITH_A_PAGE = {"settings": changes.load, "rematch": invitations.rematch_plan}


@dataclass(frozen=True)
class Said:
    """What an action has to tell its player, beyond what the table shows."""

    sentence: str


Action: TypeAlias = Callable[[str, int], str | Said | None]


def action(act: Action) -> None:
    """Route POST /t/ID/<the function's name> to it. It may return another table to go to."""

    @blueprint.post(f"/{act.__name__.replace('_', '-')}")
    @wraps(act)
    def answer(table_id: str) -> ResponseReturnValue:
        return _answer(table_id, act.__name__, act)


def _answer(table_id: str, name: str, act: Action) -> ResponseReturnValue:
    user_id = sign_in.user_id()
    if user_id is None:
        return sign_in.ask_to_sign_in()
    try:
        if whole_number(request.form.get("restored")) not in (None, site().identity.restored_at):
            raise Conflict(
                N_("That page was from before the site was restored, so nothing was done.")
            )
        outcome = act(table_id, user_id)
    except Unconfirmed:
        raise
    except Refusal as refusal:
        return _refused(table_id, name, refusal)
    if isinstance(outcome, str):
        return go_to(url_for("table.show", table_id=outcome))
    answer = words()(outcome.sentence) if outcome else None
    if htmx:
        # It is stored by now, so a failure to draw it must not be told as "not done".
        with suppress(Unavailable):
            return TableDrawing(table_id, user_id, name, answer=answer).patch()
    if answer:
        flash(answer)
    return go_to(next_page() or url_for("table.show", table_id=table_id))


def _refused(table_id: str, name: str, refusal: Refusal) -> ResponseReturnValue:
    user_id = sign_in.user_id()
    if user_id and name in _WITH_A_PAGE and isinstance(refusal, BadField):
        present = _WITH_A_PAGE[name](site(), table_id, user_id)
        return table_form.render_change(present, errors_from(refusal)), status_of(refusal)
    table = TableDrawing(table_id, user_id, name, refusal)
    return table.patch() if htmx else table.whole_page(), status_of(refusal)


@action
def move(table_id: str, user_id: int) -> None:
    version = whole_number(request.form.get("version"))
    if version is None:
        raise Refusal(N_("That move did not say which turn it was for, so it was not made."))
    mover = moves.Mover(user_id, preferences.is_covered())
    moves.make_move(site(), table_id, mover, version, request.form.get("move", ""))


@action
def order(table_id: str, user_id: int) -> None:
    def read(game: str, view: AnyView) -> tuple[Struct, orders.Fields]:
        title = titles()[game]
        if title.order_form is None or title.game.orders is None:
            raise orders.LateOrder
        fields = request.form.to_dict(flat=False)
        return read_order(title.order_form, title.game.orders, view, fields)

    form = request.form
    shown = orders.Shown(
        whole_number(form.get("scope")), whole_number(form.get("seen")), form.get("was")
    )
    if "cancel" in form:
        orders.cancel(site(), table_id, user_id, shown)
    else:
        orders.save(site(), table_id, user_id, shown, read)


@action
def hint(table_id: str, user_id: int) -> None:
    hints.ask(site(), table_id, user_id)


@blueprint.post("/join")
def join(table_id: str) -> ResponseReturnValue:
    """Take a seat. A visitor who is not signed in gets an account with it."""
    if sign_in.account() or "username" not in request.form:
        return _answer(table_id, "join", _take_seat)
    sign_in.check_may_end()
    try:
        started = newcomers.join(site(), table_id, client.applicant())
    except Refusal as refusal:
        return _refused(table_id, "join", refusal)
    sign_in.welcome(started)
    return go_to(url_for("table.show", table_id=table_id))


def _take_seat(table_id: str, user_id: int) -> str:
    seats.join(site(), table_id, user_id)
    # The whole page, in case the tab was drawn before its visitor signed in.
    return table_id


@action
def leave(table_id: str, user_id: int) -> str:
    seats.leave(site(), table_id, user_id)
    flash(words()(N_("You have left this table.")))
    return table_id


@action
def remove(table_id: str, user_id: int) -> None:
    seats.remove(site(), table_id, user_id, whole_number(request.form.get("sitter")))


@action
def fill(table_id: str, user_id: int) -> None:
    """Fill the free seats with bots, which starts the game."""
    seats.fill_with_bots(site(), table_id, user_id, chosen_level())


@action
def start(table_id: str, user_id: int) -> None:
    seats.start_now(site(), table_id, user_id)


@action
def settings(table_id: str, user_id: int) -> str:
    changes.change(site(), table_id, user_id, table_form.revised)
    return table_id


@action
def cancel(table_id: str, user_id: int) -> None:
    seats.cancel(site(), table_id, user_id, consent())


@action
def speed(table_id: str, user_id: int) -> None:
    """Switch the bots' pause off or on."""
    bot_turns.set_quick(site(), table_id, user_id, request.form.get("quick") == "true")


@action
def invite(table_id: str, user_id: int) -> None:
    invitations.invite(site(), table_id, user_id, request.form.get("opponent", ""))


@action
def decline(table_id: str, user_id: int) -> None:
    invitations.decline(site(), table_id, user_id)


@action
def rematch(table_id: str, user_id: int) -> str:
    return invitations.rematch(site(), table_id, user_id, table_form.revised)


@action
def ready(table_id: str, user_id: int) -> None:
    pauses.say_ready(
        site(), table_id, user_id, for_all="all" in request.form and says_yes("all", default=True)
    )


@action
def pause(table_id: str, user_id: int) -> None:
    pauses.pause(site(), table_id, user_id)


@action
def resume(table_id: str, user_id: int) -> None:
    pauses.resume(site(), table_id, user_id)


@action
def more_time(table_id: str, user_id: int) -> None:
    clocks.give_time(site(), table_id, user_id, whole_number(request.form.get("deadline")))


@action
def stand_in(table_id: str, user_id: int) -> None:
    stand_ins.call_stand_in(site(), table_id, user_id)


@action
def take_back(table_id: str, user_id: int) -> None:
    stand_ins.take_back(site(), table_id, user_id)


@action
def hand_over(table_id: str, user_id: int) -> None:
    stand_ins.hand_over(site(), table_id, user_id, consent())


@action
def abandon(table_id: str, user_id: int) -> None:
    """Vote on abandoning the game. A program presses no button, and so is asked no question."""
    form = request.form
    if form.get("agree") != "true":
        return votes.vote_to_play_on(site(), table_id, user_id)
    given, is_answer = consent() if "pressed" in form else Consent(), form.get("pressed") == "agree"
    return votes.vote_to_abandon(site(), table_id, user_id, given, only_if_proposed=is_answer)


@action
def chat(table_id: str, user_id: int) -> None:
    say(site(), table_id, user_id, request.form.get("message", ""))


@action
def read_chat(table_id: str, user_id: int) -> None:
    mark_read(site(), table_id, user_id, whole_number(request.form.get("line")))


@action
def notes(table_id: str, user_id: int) -> Said:
    typed, was = request.form.get("notes", ""), request.form.get("was")
    if private_notes.save(site(), table_id, user_id, typed, was):
        return Said(N_("These notes had changed in another tab, so both texts are kept."))
    return Said(N_("Saved."))


@action
def guess(table_id: str, user_id: int) -> None:
    rival, _, guessed = plain(request.form.get("guess", "")).partition(" ")
    guesses.pencil(
        site(), table_id, user_id, whole_number(rival), guessed, lambda game: titles()[game].guesses
    )


@action
def saw_ending(table_id: str, user_id: int) -> None:
    player_view.mark_ending_seen(
        site(), table_id, user_id, whole_number(request.form.get("ending"))
    )


@action
def dismiss(table_id: str, user_id: int) -> None:
    """Mark the recap as read."""
    player_view.dismiss_recap(site(), table_id, user_id, whole_number(request.form.get("seen")))
