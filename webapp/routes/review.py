"""Stepping through a game that is over, commenting on it, and playing on from it."""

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
from webapp.services.limits import TooSoon
from webapp.services.refusals import BadField, NotFound
from webapp.services.tables import comments
from webapp.web import forms, sign_in
from webapp.web.context import htmx, site, titles, words
from webapp.web.errors import status_of
from webapp.web.forms import Form, Number, Text, Word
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


class CommentForm(ReviewForm, frozen=True):
    at: Number = None
    message: Text = ""
    after: Number = None
    """The id of the newest comment that the page knew of."""


class LineForm(ReviewForm, frozen=True):
    line: Number = None


def position_of_form(table_id: str) -> str:
    sent = forms.sent().typed
    return url_for("review.show", table_id=table_id, move=sent.get("number"), seat=sent.get("eyes"))


@blueprint.get("/t/<token:table_id>/review")
def show(table_id: str) -> str:
    found = review.load(site(), table_id, sign_in.user_id(), *_position())
    return _render(found, is_opening=not request.args.keys() & {"move", "seat"})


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
        return _refused(table_id, form, "practice", refusal)
    return go_to(url_for("table.show", table_id=made))


@blueprint.post("/t/<token:table_id>/comment", page=position_of_form)
@login_required
def comment(table_id: str, form: CommentForm) -> ResponseReturnValue:
    try:
        comments.add(site(), table_id, current_user.id, form.at, form.message, form.after)
    except (BadField, TooSoon) as refusal:
        return _refused(table_id, form, "message", refusal)
    there = url_for("review.show", table_id=table_id, move=form.at, seat=form.eyes)
    return go_to(f"{there}#comments")


@blueprint.post("/t/<token:table_id>/delete-comment", page=position_of_form)
@login_required
def delete_comment(table_id: str, form: LineForm) -> Response:
    comments.delete(site(), table_id, current_user.id, form.line)
    return go_to(f"{this_page()}#comments")


@blueprint.post("/t/<token:table_id>/read-comment", page=position_of_form)
@login_required
def read_comment(table_id: str, form: LineForm) -> ResponseReturnValue:
    comments.mark_read(site(), table_id, current_user.id, form.line)
    return ("", 204) if htmx else go_to(f"{this_page()}#comments")


def _refused(table_id: str, form: ReviewForm, field: str, refusal: Refusal) -> ResponseReturnValue:
    """Draw the position that a form was sent from, with its refusal."""
    try:
        found = review.load(site(), table_id, current_user.id, form.number or 0, form.eyes)
    except Refusal:
        raise refusal from None
    return _render(found, {field: words().refusal(refusal)}), status_of(refusal)


def _render(
    found: review.Review, errors: dict[str, str] | None = None, *, is_opening: bool = False
) -> str:
    page, stepper = review_page(
        titles()[found.position.info.game],
        found,
        sign_in.user_id(),
        words(),
        this_page().partition("?")[0],
        request.args.get("retry"),
        is_opening=is_opening,
    )
    return render_template(
        "review/table.html" if htmx else "table/page.html",
        page=page,
        review=stepper,
        panel=Panels(words().language),
        practices=practice_tables.count_for(site(), sign_in.user_id()),
        errors=errors or {},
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
