"""What any member of a circle can do there. Each is a plain form."""

from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, session, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import N_
from engine.text import whole_number
from webapp.services.circles import chat as circle_chat
from webapp.services.circles import (
    dealing,
    hands,
    membership,
    newcomers,
    steering,
    views,
)
from webapp.services.refusals import Conflict
from webapp.web import circle_drawing, client, sign_in, table_form
from webapp.web.circle_forms import answer, circle_action
from webapp.web.client import Credentials
from webapp.web.context import site
from webapp.web.forms import ChatForm, Form, LineForm, Number, Pressed, Word, YesOrNo
from webapp.web.navigation import this_page

blueprint = Blueprint("circle_actions", __name__)
action = partial(circle_action, blueprint)


@blueprint.post("/c/<token:link>/join", page="circles.show", lane="passwords")
def join(link: str, form: Credentials) -> ResponseReturnValue:
    """Become a member. A visitor who is not signed in gets an account with it, or asks for one."""
    if user_id := sign_in.user_id():
        return answer(link, lambda: membership.join(site(), link, user_id))
    if "username" not in form.fields:
        return sign_in.ask_to_sign_in()
    return answer(link, lambda: _join_as_newcomer(link, form))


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
    stays_enrolled: YesOrNo = False


@action("/c/<token:link>/ready")
def ready(link: str, user_id: int, form: HandForm) -> None:
    hands.set_hand(site(), link, user_id, is_up=form.ready, stays_enrolled=form.stays_enrolled)


class DealForm(Form, frozen=True):
    """The form that deals a circle's games. `table_form` reads the table's fields."""

    games: Word = "1"
    at_once: YesOrNo = False
    dealt_at: Number = None
    had_enough: YesOrNo = False
    """Whether the page showed enough hands for a deal."""
    preview: Pressed = False


@action("/c/<token:link>/deal", lane="thinking")
def deal(link: str, user_id: int, form: DealForm) -> str | None:
    values = table_form.sent_values(form, seats=circle_drawing.PREFERRED_SEATS)
    if form.preview:
        chosen = {
            name: form.typed[name] for name in (*values, "games", "at_once") if name in form.typed
        }
        return f"{this_page()}?{urlencode(chosen)}#deal-preview"
    plan, games = table_form.plan_from(form, values), whole_number(form.games)
    try:
        own = dealing.deal(site(), link, user_id, plan, games, at_once=form.at_once)
    except Conflict as refusal:
        # The hands may be down because the sender has been dealt in since the page was drawn.
        news = None if form.dealt_at is None else views.news(site(), link, sign_in.token())
        own = views.newest_table(site(), news, after=form.dealt_at)
        if own is None and form.had_enough and isinstance(refusal, dealing.TooFewHands):
            raise Conflict(N_("Those hands are down now, as they are after a deal.")) from None
        if own is None:
            raise
    return own and url_for("table.show", table_id=own)


@action("/c/<token:link>/chat")
def chat(link: str, user_id: int, form: ChatForm) -> str:
    circle_chat.say(site(), link, user_id, form.message, form.after)
    return f"{this_page()}#chat"


@action("/c/<token:link>/read-chat")
def read_chat(link: str, user_id: int, form: LineForm) -> None:
    circle_chat.mark_read(site(), link, user_id, form.line)


@action("/c/<token:link>/withdraw")
def withdraw(link: str, user_id: int, form: Form) -> None:
    steering.withdraw(site(), link, user_id, form.consent)


@action("/c/<token:link>/leave")
def leave(link: str, user_id: int, form: Form) -> str:
    membership.leave(site(), link, user_id, form.consent)
    return url_for("home.show")
