"""Opening a table: by its form, or as a guided first game."""

from contextlib import suppress

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.levels import DEFAULT_LEVEL
from engine.refusal import Refusal
from engine.text import plain, whole_number
from webapp.services.seating import opening
from webapp.web.context import site, titles, titles_on, words
from webapp.web.errors import status_of
from webapp.web.forms import errors_from
from webapp.web.navigation import go_to

blueprint = Blueprint("new_table", __name__)

_YES = ("true", "on", "yes", "1")


@blueprint.route("/tables/new", methods=["GET", "POST"])
@login_required
def form() -> ResponseReturnValue:
    user_id, values = current_user.id, _values()
    if request.method != "POST":
        return _render(values, errors={})
    try:
        table_id = opening.open_table(site(), user_id, _plan(values), request.form.get("form_id"))
    except Refusal as refusal:
        return _render(values, errors_from(refusal)), status_of(refusal)
    return go_to(url_for("table.show", table_id=table_id))


@blueprint.get("/tables/length")
def length() -> str:
    """Say how long the game that the form now describes will take."""
    return render_template("length.html", length=_length(_values()))


@blueprint.post("/learn/<game>")
@login_required
def guided(game: str) -> Response:
    return start_guided_game(game, current_user.id)


def start_guided_game(game: str, user_id: int) -> Response:
    """Open a guided game against easy bots, or go back to the one that is running."""
    title = titles().get(game)
    if title is None or title.lesson is None:
        abort(404)
    seats = title.game.rules.seats[0]
    plan = opening.Plan(game, seats, seats - 1, "easy", title.guided_options, is_guided=True)
    table_id = opening.open_table(site(), user_id, plan, form_id="guided")
    return go_to(url_for("table.show", table_id=table_id))


def _values() -> dict[str, str]:
    """Read each field as sent or in the URL, or else give its default. Empty is "automatic"."""
    sent = request.form if request.method == "POST" else request.args
    chosen = titles().get(plain(sent.get("game", ""))) or [*titles_on(), *titles().values()][0]
    defaults = {
        "game": chosen.name,
        "seats": str(chosen.game.rules.seats[0]),
        "bots": "0",
        "level": DEFAULT_LEVEL,
        "listed": "false",
        "pace": "",
        "odds": "",
    }
    for title in titles().values():
        defaults |= title.default_options | dict.fromkeys(title.slow_options, "")
    values = {name: plain(sent.get(name, "")) or default for name, default in defaults.items()}
    return values | {"name": sent.get("name", "")}


def _plan(values: dict[str, str]) -> opening.Plan:
    every = titles().values()
    seats, bots = whole_number(values["seats"]), whole_number(values["bots"])
    # The form's Automatic promises the panel against bots, and so whatever the panel needs.
    is_promised = "odds" in request.values and bots is not None and seats == bots + 1
    return opening.Plan(
        game=values["game"],
        seats=seats,
        bots=bots,
        level=values["level"],
        options={name: values[name] for title in every for name in title.options if values[name]},
        slow_options={name: value for title in every for name, value in title.slow_options.items()},
        pace=values["pace"] or None,
        listed=values["listed"] in _YES,
        shows_odds=values["odds"] in _YES if values["odds"] else is_promised or None,
        name=values["name"],
    )


def _length(values: dict[str, str]) -> str | None:
    with suppress(Refusal):
        seats, bots, pace, options = opening.check(site(), _plan(values))
        if lengths := titles()[values["game"]].lengths:
            return lengths.say(options, seats - bots, pace, words())
    return None


def _seat_counts() -> list[int]:
    return sorted({count for title in titles().values() for count in title.game.rules.seats})


def _render(values: dict[str, str], errors: dict[str, str]) -> str:
    return render_template(
        "new_table.html",
        values=values,
        errors=errors,
        length=_length(values),
        seat_counts=_seat_counts(),
        form_id=site().token(),
    )
