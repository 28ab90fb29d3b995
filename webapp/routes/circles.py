"""Making a circle, and its pages."""

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.refusal import Refusal
from engine.text import whole_number
from webapp.presenters import circle as presenter
from webapp.services.circles import access, chat, membership, standings, views
from webapp.web import circle_drawing, polling, sign_in
from webapp.web.context import site, titles, words
from webapp.web.errors import status_of
from webapp.web.forms import errors_from
from webapp.web.navigation import CIRCLE_PREFIX, TABLE_PREFIX, go_to, this_page

blueprint = Blueprint("circles", __name__)


@blueprint.route("/circles/new", methods=["GET", "POST"])
@login_required
def new() -> ResponseReturnValue:
    errors, status, form = {}, 200, request.form
    if request.method == "POST":
        try:
            link = membership.create(
                site(), current_user.id, form.get("name", ""), form.get("form_id")
            )
            return go_to(url_for("circles.show", link=link))
        except Refusal as refusal:
            errors, status = errors_from(refusal), status_of(refusal)
    return render_template("circles/new.html", errors=errors, form_id=site().token()), status


@blueprint.get(CIRCLE_PREFIX, strict_slashes=False)
def show(link: str) -> str:
    return circle_drawing.draw(link)


@blueprint.get(f"{CIRCLE_PREFIX}/poll")
def poll(link: str) -> ResponseReturnValue:
    """Redraw the page if it has changed, or take a player who has been dealt in to their table."""
    user_id, seen = sign_in.user_id(), request.args.get("seen", "")
    if reload := polling.reload_unless_drawn_for(user_id):
        return reload
    news = views.news(site(), link, sign_in.token())
    if news is None:
        door = views.load(site(), link, user_id, sign_in.token())
        is_same = isinstance(door, views.Doorstep) and seen.startswith(f"{door.revision}.")
        return ("", 204) if is_same else go_to(this_page())
    if seen == circle_drawing.seen(site(), news):
        return "", 204
    is_dealt_in = news.dealt_at > (whole_number(seen.rpartition(".")[2]) or 0)
    if is_dealt_in and (table_id := views.newest_table(site(), news)):
        return go_to(url_for("table.show", table_id=table_id))
    return circle_drawing.draw(link)


@blueprint.get(f"{CIRCLE_PREFIX}/standings")
@login_required
def full_standings(link: str) -> str:
    season = _season(link)
    rows = standings.rows_of(season.outcomes)
    asked = whole_number(request.args.get("player")) or current_user.id
    player = next((row for row in rows if row.user_id == asked), rows[0] if rows else None)
    return render_template(
        "circles/standings.html",
        season=season,
        circle=season.circle,
        game=_game(),
        rows=rows,
        race=presenter.race(season, rows, asked) if rows else None,
        player=player,
        rivals=standings.head_to_head(season.outcomes, player.user_id) if player else [],
    )


@blueprint.get(f"{CIRCLE_PREFIX}/standings.csv")
@login_required
def standings_file(link: str) -> Response:
    sheet = presenter.as_csv(standings.rows_of(_season(link).outcomes), words())
    headers = {"Content-Disposition": "attachment; filename=standings.csv"}
    return Response(sheet, mimetype="text/csv", headers=headers)


@blueprint.get(f"{CIRCLE_PREFIX}/chat")
@login_required
def earlier_chat(link: str) -> str:
    before = whole_number(request.args.get("before"))
    lines, has_more = chat.earlier(site(), link, current_user.id, before)
    return render_template("earlier_chat.html", link=link, lines=lines, has_more=has_more)


@blueprint.get(f"{TABLE_PREFIX}/circle")
@login_required
def of_table(table_id: str) -> Response:
    """Lead a member from a table to its circle, whose link the table's page must not hold."""
    link = access.link_from_table(site(), table_id, current_user.id)
    return go_to(url_for("circles.show", link=link))


@blueprint.get(f"{TABLE_PREFIX}/circle/poll")
@login_required
def next_game_poll(table_id: str) -> ResponseReturnValue:
    """Offer a league's next game to a player who is still looking at a result."""
    link = access.link_from_table(site(), table_id, current_user.id)
    next_id = views.newest_table(site(), views.news(site(), link, sign_in.token()))
    return render_template("circles/next_game.html", next_id=next_id) if next_id else ("", 204)


def _season(link: str) -> standings.Season:
    number = whole_number(request.args.get("season"))
    return standings.load(site(), link, current_user.id, number, _game())


def _game() -> str | None:
    return request.args["game"] if request.args.get("game") in titles() else None
