"""Stepping through a game that is over, and playing on from it."""

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.levels import DEFAULT_LEVEL
from engine.refusal import N_, Refusal
from engine.text import plain, quoted, whole_number
from webapp.presenters.names import names_at
from webapp.presenters.order_forms import choice
from webapp.presenters.review_page import review_page
from webapp.services.archive import debriefs, examples, review
from webapp.services.archive import practice as practice_tables
from webapp.services.refusals import NotFound
from webapp.web import forms, sign_in
from webapp.web.context import htmx, site, titles, words
from webapp.web.errors import status_of
from webapp.web.forms import Form, Number, Word
from webapp.web.navigation import go_to, this_page
from webapp.web.panels import Panels

blueprint = Blueprint("review", __name__)


class ReviewForm(Form, frozen=True):
    """A form on a review page, with the position that it was sent from."""

    number: Number = None
    eyes: Number = None


class PracticeForm(ReviewForm, frozen=True):
    seat: Number = None
    level: Word = DEFAULT_LEVEL


def position_of_form(table_id: str) -> str:
    sent = forms.sent().typed
    return url_for("review.show", table_id=table_id, move=sent.get("number"), seat=sent.get("eyes"))


@blueprint.get("/t/<token:table_id>/review")
def show(table_id: str) -> str:
    return _render(review.load(site(), table_id, sign_in.user_id(), *_position()))


@blueprint.get("/examples/<game>", is_public=True)
def example(game: str) -> str:
    title = titles().get(game)
    if title is None or title.example is None:
        abort(404)
    return _render(examples.load(title.game.rules, title.example, *_position()))


@blueprint.post("/t/<token:table_id>/debrief", page=position_of_form)
@login_required
def debrief(table_id: str, form: ReviewForm) -> Response:
    debriefs.ask(site(), table_id, current_user.id)
    return go_to(f"{this_page()}#debrief")


@blueprint.post("/t/<token:table_id>/practice", page=position_of_form, lane="thinking")
@login_required
def practice(table_id: str, form: PracticeForm) -> ResponseReturnValue:
    user_id = current_user.id
    try:
        afresh = choice(form.fields, "deal", ("same", "afresh")) == "afresh"
        made = practice_tables.start(
            site(),
            table_id,
            user_id,
            form.number,
            form.seat,
            form.level,
            afresh=afresh,
            form_id=form.form_id,
            names=lambda info: names_at(info, words()),
        )
    except Refusal as refusal:
        try:
            found = review.load(site(), table_id, user_id, form.number or 0, form.eyes)
        except Refusal:
            raise refusal from None
        return _render(found, words().refusal(refusal)), status_of(refusal)
    return go_to(url_for("table.show", table_id=made))


def _render(found: review.Review, refusal: str | None = None) -> str:
    page, stepper = review_page(
        titles()[found.position.info.game],
        found,
        sign_in.user_id(),
        words(),
        this_page().partition("?")[0],
        request.args.get("retry"),
    )
    return render_template(
        "review/table.html" if htmx else "table/page.html",
        page=page,
        review=stepper,
        panel=Panels(words().language),
        practices=practice_tables.count_for(site(), sign_in.user_id()),
        errors={"practice": refusal} if refusal else {},
    )


def _position() -> tuple[int | None, int | None]:
    return _number("move", "0"), _number("seat", "all")


def _number(name: str, default: str) -> int | None:
    """Read a number from the URL, or None for "all"."""
    typed = plain(request.args.get(name, "")) or default
    number = whole_number(typed)
    if number is None and typed != default:
        raise NotFound(N_("%(typed)s in this address is not a number."), typed=quoted(typed))
    return number
