"""Stepping through a game that is over."""

from flask import Blueprint, Response, abort, render_template, request, url_for

from engine.refusal import N_
from engine.text import plain, quoted, whole_number
from webapp.presenters.review_page import review_page
from webapp.routes import visitor
from webapp.routes.context import from_htmx, site, titles, words
from webapp.routes.navigation import go_to
from webapp.routes.table import PREFIX
from webapp.services import debriefs, examples, review
from webapp.services.refusals import NotFound

blueprint = Blueprint("review", __name__)


@blueprint.get(f"{PREFIX}/review")
def show(table_id: str) -> str:
    return _render(review.look_back(site(), table_id, visitor.user_id(), *_position()))


@blueprint.get("/examples/<game>")
def example(game: str) -> str:
    title = titles().get(game)
    if title is None or title.example is None:
        abort(404)
    return _render(examples.look_back(title.game.rules, title.example, *_position()))


@blueprint.post(f"{PREFIX}/debrief")
def debrief(table_id: str) -> Response:
    debriefs.ask(site(), table_id, visitor.required_id())
    return go_to(url_for("review.show", table_id=table_id, _anchor="debrief"))


def _render(found: review.Review) -> str:
    page, stepper = review_page(titles()[found.sight.info.game], found, visitor.user_id(), words())
    template = page.template if from_htmx() else "table/page.html"
    return render_template(template, page=page, review=stepper, notice=None, seen=None)


def _position() -> tuple[int | None, int | None]:
    return _number("move", "0"), _number("seat", "all")


def _number(name: str, default: str) -> int | None:
    """None for "all"."""
    typed = plain(request.args.get(name, "")) or default
    number = whole_number(typed)
    if number is None and typed != default:
        raise NotFound(N_("%(typed)s in this address is not a number."), typed=quoted(typed))
    return number
