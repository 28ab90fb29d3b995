"""What the members of a circle can do there. Each is a plain form."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from flask import Blueprint, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.refusal import Refusal
from engine.text import whole_number
from webapp.services.circles import chat as circle_chat
from webapp.services.circles import dealing, membership, newcomers, standings, views
from webapp.services.refusals import Conflict, NotFound, Unconfirmed
from webapp.web import circle_drawing, client, sign_in, table_form
from webapp.web.client import Credentials
from webapp.web.context import site
from webapp.web.errors import status_of
from webapp.web.forms import ChatForm, Form, Number, Text, Word, YesOrNo, errors_from
from webapp.web.navigation import go_to, next_page, this_page

blueprint = Blueprint("circle_actions", __name__)

Action: TypeAlias = Callable[[str, int, Any], str | None]


def action(address: str, **options: Any) -> Callable[[Action], None]:
    """Route a POST to something that a member does. It may return another page to go to."""

    def register(act: Action) -> None:
        @blueprint.post(address, page="circles.show", **options)
        @login_required
        @wraps(act)
        def answer(link: str, form: Form) -> ResponseReturnValue:
            return _answer(link, lambda: act(link, current_user.id, form))

    return register


def _answer(link: str, act: Callable[[], str | None]) -> ResponseReturnValue:
    try:
        return go_to(act() or this_page())
    except (Unconfirmed, NotFound):
        raise
    except Refusal as refusal:
        return circle_drawing.draw(link, errors_from(refusal)), status_of(refusal)


@blueprint.post("/c/<token:link>/join", page="circles.show", lane="passwords")
def join(link: str, form: Credentials) -> ResponseReturnValue:
    """Become a member. A visitor who is not signed in gets an account with it, or asks for one."""
    if user_id := sign_in.user_id():
        return _answer(link, lambda: membership.join(site(), link, user_id))
    if "username" not in form.fields:
        return sign_in.ask_to_sign_in()
    return _answer(link, lambda: _join_as_newcomer(link, form))


def _join_as_newcomer(link: str, form: Credentials) -> None:
    sign_in.check_may_end()
    made = newcomers.join(site(), link, client.applicant(form), sign_in.token())
    if isinstance(made, str):
        sign_in.await_admission(made)
        session[circle_drawing.APPLIED_TO] = link
    else:
        sign_in.welcome(made)


class HandForm(Form, frozen=True):
    ready: YesOrNo = True


@action("/c/<token:link>/ready")
def ready(link: str, user_id: int, form: HandForm) -> None:
    dealing.set_hand(site(), link, user_id, is_up=form.ready)


class DealForm(Form, frozen=True):
    """The form that deals a circle's games. `table_form` reads the table's fields."""

    games: Word = "1"
    at_once: YesOrNo = False
    dealt_at: Number = None


@action("/c/<token:link>/deal", lane="thinking")
def deal(link: str, user_id: int, form: DealForm) -> str | None:
    values = table_form.sent_values(form, seats=circle_drawing.PREFERRED_SEATS)
    plan, games = table_form.plan_from(form, values), whole_number(form.games)
    try:
        own = dealing.deal(site(), link, user_id, plan, games, at_once=form.at_once)
    except Conflict:
        # The hands may be down because the sender has been dealt in since the page was drawn.
        news = None if form.dealt_at is None else views.news(site(), link, sign_in.token())
        if (own := views.newest_table(site(), news, after=form.dealt_at)) is None:
            raise
    return own and url_for("table.show", table_id=own)


@action("/c/<token:link>/chat")
def chat(link: str, user_id: int, form: ChatForm) -> str:
    circle_chat.say(site(), link, user_id, form.message, form.after)
    return f"{this_page()}#chat"


class LineForm(Form, frozen=True):
    line: Number = None


@action("/c/<token:link>/delete-line")
def delete_line(link: str, user_id: int, form: LineForm) -> str:
    circle_chat.delete(site(), link, user_id, form.line, form.consent)
    return next_page() or url_for("circles.earlier_chat", link=link)


@action("/c/<token:link>/leave")
def leave(link: str, user_id: int, form: Form) -> str:
    membership.leave(site(), link, user_id, form.consent)
    return url_for("home.show")


class MemberForm(Form, frozen=True):
    member: Number = None


@action("/c/<token:link>/remove")
def remove(link: str, user_id: int, form: MemberForm) -> None:
    membership.remove(site(), link, user_id, form.member, form.consent)


@action("/c/<token:link>/let-back")
def let_back(link: str, user_id: int, form: MemberForm) -> None:
    membership.let_back(site(), link, user_id, form.member)


@action("/c/<token:link>/hand-on")
def hand_on(link: str, user_id: int, form: MemberForm) -> None:
    membership.hand_on(site(), link, user_id, form.member, form.consent)


@action("/c/<token:link>/take-on")
def take_on(link: str, user_id: int, form: Form) -> None:
    membership.take_on(site(), link, user_id)


@action("/c/<token:link>/replace-link")
def replace_link(link: str, user_id: int, form: Form) -> str:
    new = membership.replace_link(site(), link, user_id, form.consent)
    return url_for("circles.show", link=new)


class AdmitForm(Form, frozen=True):
    applicant: Number = None
    admit: YesOrNo = True


@action("/c/<token:link>/admit")
def admit(link: str, user_id: int, form: AdmitForm) -> None:
    newcomers.answer(site(), link, user_id, form.applicant, admits=form.admit)


class SeasonForm(Form, frozen=True):
    name: Text = ""
    number: Number = None


@action("/c/<token:link>/season")
def season(link: str, user_id: int, form: SeasonForm) -> None:
    standings.close_season(site(), link, user_id, form.name, form.number)
