"""A circle's standings and results: reading them, entering one, and voiding one."""

from functools import partial
from itertools import zip_longest

from flask import Blueprint, Response, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.text import isolated, whole_number
from webapp.presenters import circle as presenter
from webapp.services.circles import results, standings
from webapp.services.limits import TooSoon
from webapp.services.refusals import BadField
from webapp.web import table_form
from webapp.web.circle_forms import answer
from webapp.web.context import site, titles, words
from webapp.web.errors import status_of
from webapp.web.forms import Form, Text, Texts, Word, YesOrNo, errors_from
from webapp.web.navigation import go_to, next_page

blueprint = Blueprint("circle_results", __name__)


@blueprint.get("/c/<token:link>/standings")
@login_required
def full_standings(link: str) -> str:
    _, season = words(), _season(link)
    rows = standings.rows_of(season.outcomes, season.ranking)
    asked = whole_number(request.args.get("player")) or current_user.id
    player = next((row for row in rows if row.user_id == asked), rows[0] if rows else None)
    game = _game()
    parts = season.circle.name, season.closed.get(season.number), game and _(titles()[game].label)
    title = " · ".join(isolated(part) for part in parts if part)
    return render_template(
        "circles/standings.html",
        season=season,
        circle=season.circle,
        game=game,
        rows=rows,
        rule=presenter.rule(season.ranking, _),
        as_text=presenter.as_text(title, rows, season.ranking, _),
        race=presenter.race(season, rows, asked) if rows else None,
        player=player,
        rivals=standings.head_to_head(season.outcomes, player.user_id) if player else [],
    )


@blueprint.get("/c/<token:link>/standings.csv")
@login_required
def standings_file(link: str) -> Response:
    season = _season(link)
    sheet = presenter.as_csv(standings.rows_of(season.outcomes, season.ranking), words())
    headers = {"Content-Disposition": "attachment; filename=standings.csv"}
    return Response(sheet, mimetype="text/csv", headers=headers)


@blueprint.get("/c/<token:link>/results")
@login_required
def all_results(link: str) -> str:
    season, page = _season(link), whole_number(request.args.get("page")) or 1
    found, has_more = results.page_of(site(), link, current_user.id, season.number, page)
    return render_template(
        "circles/results.html",
        circle=season.circle,
        season=season,
        results=found,
        may_void=partial(results.may_void, season.circle, user_id=current_user.id),
        page=page,
        has_more=has_more,
    )


class ResultForm(Form, frozen=True):
    game: Word = ""
    member: Texts = ()
    place: Texts = ()

    @property
    def rows(self) -> list[tuple[str, str]]:
        return [*zip_longest(self.member, self.place, fillvalue="")]


@blueprint.route("/c/<token:link>/result", methods=["GET", "POST"])
@login_required
def enter(link: str, form: ResultForm) -> ResponseReturnValue:
    _, errors, status = words(), {}, 200
    if request.method == "POST":
        placing = [(whole_number(who), whole_number(at)) for who, at in form.rows if who.strip()]
        facts = form.game, placing, form.form_id, form.consent
        try:
            results.enter(site(), link, current_user.id, *facts)
            flash(_("The result counts in the standings."))
            return go_to(url_for("circles.show", link=link))
        except (BadField, TooSoon) as refusal:
            errors, status = errors_from(refusal, "member"), status_of(refusal)
    circle, members = results.choices(site(), link, current_user.id)
    games = {name: title.label for name, title in titles().items()}
    seats = table_form.seat_counts()[-1]
    more = {"circle": circle, "members": members, "seats": seats, "errors": errors}
    return render_template("circles/enter.html", form=form, games=games, **more), status


class VoidForm(Form, frozen=True):
    result: Text = ""
    void: YesOrNo = True


@blueprint.post("/c/<token:link>/void", page="circles.show")
@login_required
def void(link: str, form: VoidForm) -> ResponseReturnValue:
    def act() -> str | None:
        results.set_void(
            site(), link, current_user.id, form.result, form.consent, is_void=form.void
        )
        return next_page()

    return answer(link, act)


def _season(link: str) -> standings.Season:
    number = whole_number(request.args.get("season"))
    return standings.load(site(), link, current_user.id, number, _game())


def _game() -> str | None:
    return request.args["game"] if request.args.get("game") in titles() else None
