"""What people do at a table. Refused or not, the answer is the table as it now stands."""

from collections.abc import Callable
from functools import wraps

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from engine.game import DEFAULT_LEVEL
from engine.refusal import N_, Refusal
from engine.text import plain, whole_number
from webapp.routes import visitor
from webapp.routes.context import from_htmx, site, words
from webapp.routes.errors import status_of
from webapp.routes.navigation import go_to
from webapp.routes.table import PREFIX, render_table
from webapp.services import bot_turns, play, seating

blueprint = Blueprint("actions", __name__, url_prefix=PREFIX)


def action(act: Callable[[str, int], None]) -> Callable[[str], ResponseReturnValue]:
    """Route POST /t/ID/<the function's name> to it, for a signed-in visitor."""

    @blueprint.post(f"/{act.__name__}")
    @wraps(act)
    def answer(table_id: str) -> ResponseReturnValue:
        try:
            act(table_id, visitor.required_id())
        except Refusal as refusal:
            notice = words().refusal(refusal)
            table = render_table(table_id, whole_page=not from_htmx(), notice=notice)
            return table, status_of(refusal)
        if from_htmx():
            return render_table(table_id, whole_page=False)
        return go_to(url_for("table.show", table_id=table_id))

    return answer


@action
def move(table_id: str, user_id: int) -> None:
    version = whole_number(request.form.get("version"))
    if version is None:
        raise Refusal(N_("That move did not say which turn it was for, so it was not made."))
    mover = play.Mover("player", user_id)
    play.make_move(site(), table_id, mover, version, request.form.get("move", ""))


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
    level = plain(request.form.get("level", "")) or DEFAULT_LEVEL
    seating.fill_with_bots(site(), table_id, user_id, level)


@action
def cancel(table_id: str, user_id: int) -> None:
    seating.cancel(site(), table_id, user_id)


@action
def speed(table_id: str, user_id: int) -> None:
    bot_turns.set_quick(site(), table_id, user_id, request.form.get("quick") == "true")
