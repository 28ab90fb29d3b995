"""My games, players' profiles, and the standings."""

from flask import Blueprint, render_template, request
from flask_login import current_user, login_required

from engine.text import whole_number
from webapp.presenters import progress
from webapp.presenters.listing import listings
from webapp.services.archive import history
from webapp.web.context import site, titles, words

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
@login_required
def mine() -> str:
    user_id, asked = current_user.id, request.args
    game = asked["game"] if asked.get("game") in titles() else None
    opponent, page = whole_number(asked.get("opponent")), whole_number(asked.get("page")) or 1
    found = history.page_of(site(), user_id, page, game, opponent)
    return render_template(
        "history/mine.html",
        found=found,
        tables=listings(titles(), found.tables, user_id, words()),
        chosen={"game": game, "opponent": opponent},
        page=page,
    )


@blueprint.get("/players/<int(max=2000000000):user_id>")
@login_required
def profile(user_id: int) -> str:
    found = history.profile(site(), user_id, current_user.id)
    recent = listings(titles(), found.recent, user_id, words())
    return render_template(
        "history/profile.html",
        profile=found,
        user_id=user_id,
        recent=recent,
        ratings=progress.ratings(found),
        judgement=progress.judgement(found.debriefed),
    )


@blueprint.get("/standings")
@login_required
def standings() -> str:
    by_rating = request.args.get("sort") == "rating"
    found = history.standings(site(), by_rating=by_rating)
    return render_template("history/standings.html", standings=found, by_rating=by_rating)
