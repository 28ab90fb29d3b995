"""Making a circle, and its pages."""

from wsgiref.types import WSGIEnvironment

from flask import Blueprint, Flask, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.refusal import Refusal
from engine.text import whole_number
from webapp.presenters import circle as presenter
from webapp.services.admin import reports
from webapp.services.circles import access, chat, membership, views
from webapp.web import circle_drawing, polls, sign_in
from webapp.web.context import site, words
from webapp.web.errors import status_of
from webapp.web.forms import Form, Text, errors_from
from webapp.web.navigation import go_to, this_page
from webapp.web.poll_address import PollAddress
from webapp.web.routing import QuietAnswer

blueprint = Blueprint("circles", __name__)


class NameForm(Form, frozen=True):
    name: Text = ""


@blueprint.route("/circles/new", methods=["GET", "POST"])
@login_required
def new(form: NameForm) -> ResponseReturnValue:
    errors, status = {}, 200
    if request.method == "POST":
        try:
            link = membership.create(site(), current_user.id, form.name, form.form_id)
            return go_to(url_for("circles.show", link=link))
        except Refusal as refusal:
            errors, status = errors_from(refusal), status_of(refusal)
    return render_template("circles/new.html", errors=errors), status


@blueprint.get("/c/<token:link>", strict_slashes=False)
def show(link: str, form: Form) -> str:
    """Draw a circle. The query can fill in its form for a deal."""
    return circle_drawing.draw(link)


def _if_quiet(app: Flask, environ: WSGIEnvironment, link: str) -> QuietAnswer | None:
    own = app.extensions["site"]
    news, had = views.news(own, link, sign_in.token_in(app, environ)), polls.address_of(environ)
    is_quiet = news and had == PollAddress.of(own, news.revision, news.user_id, news.dealt_at)
    return polls.NO_NEWS if is_quiet else None


@blueprint.get("/c/<token:link>/poll", page="circles.show", is_poll=True, if_quiet=_if_quiet)
def poll(link: str) -> ResponseReturnValue:
    """Redraw the page, or take a player who has been dealt in to their table."""
    user_id, had = sign_in.user_id(), polls.address_of(request.environ)
    if reload := polls.reload_unless_drawn_for(had, user_id):
        return reload
    news = views.news(site(), link, sign_in.token())
    if news is None:
        view = views.load(site(), link, user_id, sign_in.token())
        is_same = isinstance(view, views.OutsiderView) and had.revision == view.revision
        return ("", 204) if is_same else go_to(this_page())
    if table_id := views.newest_table(site(), news, after=whole_number(had.detail)):
        return go_to(url_for("table.show", table_id=table_id))
    return circle_drawing.draw(link)


@blueprint.get("/c/<token:link>/deal-preview", page="circles.show")
@login_required
def deal_preview(link: str, form: Form) -> str:
    return circle_drawing.deal_preview(link, current_user.id, form)


@blueprint.get("/c/<token:link>/log")
@login_required
def log(link: str) -> str:
    circle, entries = views.all_deeds(site(), link, current_user.id)
    deeds = [presenter.deed(one, words()) for one in entries]
    return render_template("circles/log.html", circle=circle, deeds=deeds)


@blueprint.get("/circles/<token:circle_id>")
@login_required
def by_id(circle_id: str) -> Response:
    """Lead a member from a notice to its circle, whose link the notice must not hold."""
    link = access.link_from_id(site(), circle_id, current_user.id)
    return go_to(url_for("circles.show", link=link))


@blueprint.get("/c/<token:link>/chat")
@login_required
def earlier_chat(link: str) -> str:
    before = whole_number(request.args.get("before"))
    lines, has_more = chat.earlier(site(), link, current_user.id, before)
    return render_template(
        "earlier_chat.html",
        circle=access.own_circle(site(), link, current_user.id),
        lines=lines,
        has_more=has_more,
        reported=reports.made_by(site(), current_user.id),
    )


@blueprint.get("/t/<token:table_id>/circle", page="table.show")
@login_required
def of_table(table_id: str) -> Response:
    """Lead a member from a table to its circle, whose link the table's page must not hold."""
    link = access.link_from_table(site(), table_id, current_user.id)
    return go_to(url_for("circles.show", link=link))


@blueprint.get("/t/<token:table_id>/circle/poll", page="table.show", is_poll=True)
@login_required
def next_game_poll(table_id: str) -> ResponseReturnValue:
    """Offer a league's next game to a player who is still looking at a result."""
    link = access.link_from_table(site(), table_id, current_user.id)
    next_id = views.newest_table(site(), views.news(site(), link, sign_in.token()))
    return render_template("circles/next_game.html", next_id=next_id) if next_id else ("", 204)
