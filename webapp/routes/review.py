"""Stepping through a game that is over."""

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask_login import current_user, login_required

from engine.refusal import N_
from engine.text import plain, quoted, whole_number
from webapp.presenters.review_page import review_page
from webapp.services.archive import debriefs, examples, review
from webapp.services.refusals import NotFound
from webapp.web import sign_in
from webapp.web.context import htmx, site, titles, words
from webapp.web.navigation import TABLE_PREFIX, go_to

blueprint = Blueprint("review", __name__)


@blueprint.get(f"{TABLE_PREFIX}/review")
def show(table_id: str) -> str:
    return _render(review.load(site(), table_id, sign_in.user_id(), *_position()))


@blueprint.get("/examples/<game>")
def example(game: str) -> str:
    title = titles().get(game)
    if title is None or title.example is None:
        abort(404)
    return _render(examples.load(title.game.rules, title.example, *_position()))


@blueprint.post(f"{TABLE_PREFIX}/debrief")
@login_required
def debrief(table_id: str) -> Response:
    debriefs.ask(site(), table_id, current_user.id)
    return go_to(url_for("review.show", table_id=table_id, _anchor="debrief"))


def _render(found: review.Review) -> str:
    page, stepper = review_page(
        titles()[found.position.info.game], found, sign_in.user_id(), words()
    )
    template = page.template if htmx else "table/page.html"
    return render_template(template, page=page, review=stepper, notice=None, kept=())


def _position() -> tuple[int | None, int | None]:
    return _number("move", "0"), _number("seat", "all")


def _number(name: str, default: str) -> int | None:
    """Read a number from the URL, or None for "all"."""
    typed = plain(request.args.get(name, "")) or default
    number = whole_number(typed)
    if number is None and typed != default:
        raise NotFound(N_("%(typed)s in this address is not a number."), typed=quoted(typed))
    return number
