"""What the members of a circle can do there. Each is a plain form."""

from collections.abc import Callable
from functools import wraps
from typing import TypeAlias

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import Refusal
from engine.text import plain, whole_number
from webapp.services.circles import chat as circle_chat
from webapp.services.circles import dealing, membership, newcomers, standings
from webapp.services.refusals import NotFound, Unconfirmed
from webapp.web import circle_drawing, client, sign_in, table_form
from webapp.web.context import site
from webapp.web.errors import status_of
from webapp.web.forms import consent, errors_from, says_yes
from webapp.web.navigation import CIRCLE_PREFIX, go_to, this_page

blueprint = Blueprint("circle_actions", __name__, url_prefix=CIRCLE_PREFIX)

Action: TypeAlias = Callable[[str, int], str | None]


def action(act: Action) -> None:
    """Route POST /c/ID/<the function's name> to it. It may return another page to go to."""

    @blueprint.post(f"/{act.__name__.replace('_', '-')}")
    @wraps(act)
    def answer(link: str) -> ResponseReturnValue:
        user_id = sign_in.user_id()
        if user_id is None:
            return sign_in.ask_to_sign_in()
        return _answer(link, lambda: act(link, user_id))


def _answer(link: str, act: Callable[[], str | None]) -> ResponseReturnValue:
    try:
        return go_to(act() or this_page())
    except (Unconfirmed, NotFound):
        raise
    except Refusal as refusal:
        return circle_drawing.draw(link, errors_from(refusal)), status_of(refusal)


@blueprint.post("/join")
def join(link: str) -> ResponseReturnValue:
    """Become a member. A visitor who is not signed in gets an account with it, or asks for one."""
    if user_id := sign_in.user_id():
        return _answer(link, lambda: membership.join(site(), link, user_id))
    if "username" not in request.form:
        return sign_in.ask_to_sign_in()
    return _answer(link, lambda: _join_as_newcomer(link))


def _join_as_newcomer(link: str) -> None:
    sign_in.check_may_end()
    made = newcomers.join(site(), link, client.applicant(), sign_in.token())
    if isinstance(made, str):
        sign_in.await_admission(made)
    else:
        sign_in.welcome(made)


@action
def ready(link: str, user_id: int) -> None:
    dealing.set_hand(site(), link, user_id, is_up=says_yes("ready", default=True))


@action
def deal(link: str, user_id: int) -> str | None:
    plan = table_form.plan_from(table_form.sent_values(seats=circle_drawing.PREFERRED_SEATS))
    games = whole_number(plain(request.form.get("games", "")) or "1")
    own = dealing.deal(
        site(), link, user_id, plan, games, at_once=says_yes("at_once", default=False)
    )
    return own and url_for("table.show", table_id=own)


@action
def chat(link: str, user_id: int) -> str:
    circle_chat.say(site(), link, user_id, request.form.get("message", ""))
    return f"{this_page()}#chat"


@action
def leave(link: str, user_id: int) -> str:
    membership.leave(site(), link, user_id, consent())
    return url_for("home.show")


@action
def remove(link: str, user_id: int) -> None:
    membership.remove(site(), link, user_id, _number("member"), consent())


@action
def let_back(link: str, user_id: int) -> None:
    membership.let_back(site(), link, user_id, _number("member"))


@action
def hand_on(link: str, user_id: int) -> None:
    membership.hand_on(site(), link, user_id, _number("member"), consent())


@action
def replace_link(link: str, user_id: int) -> str:
    return url_for("circles.show", link=membership.replace_link(site(), link, user_id, consent()))


@action
def admit(link: str, user_id: int) -> None:
    admits = says_yes("admit", default=True)
    newcomers.answer(site(), link, user_id, _number("applicant"), admits=admits)


@action
def season(link: str, user_id: int) -> None:
    standings.close_season(site(), link, user_id, request.form.get("name", ""), _number("number"))


def _number(name: str) -> int | None:
    return whole_number(request.form.get(name))
