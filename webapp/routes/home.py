"""The home page and its lists of tables."""

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.presenters.listing import Listing, listings
from webapp.routes import polling, visitor
from webapp.routes.context import site, titles, words
from webapp.routes.navigation import go_to
from webapp.services import lobby
from webapp.services.tables import TableInfo

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def show() -> str:
    return _render("home/page.html", form_id=site().token())


@blueprint.get("/poll")
def poll() -> ResponseReturnValue:
    version = lobby.fingerprint(site(), visitor.claimed_id())
    return polling.answer(version, lambda: _render("home/lists.html"))


@blueprint.get("/turns")
def turns_poll() -> ResponseReturnValue:
    """The header's count of tables that need me."""
    count = len(lobby.needing(site(), visitor.claimed_id()))
    if request.args.get("seen") == str(count):
        return Response(status=204)
    return render_template("turns.html")


@blueprint.get("/next")
def next_game() -> Response:
    """To the most urgent table, other than the one that the player is at."""
    waiting = lobby.needing(site(), visitor.required_id())
    waiting.sort(key=lambda table_id: table_id == request.args.get("after"))
    return go_to(url_for("table.show", table_id=waiting[0]) if waiting else url_for("home.show"))


def _render(template: str, **more: object) -> str:
    user_id = visitor.user_id()
    found = lobby.lobby_for(site(), user_id)

    def rows(tables: list[TableInfo]) -> list[Listing]:
        return listings(titles(), tables, user_id, words())

    return render_template(
        template,
        mine=rows(found.mine),
        invited=rows(found.invited),
        open=rows(found.open),
        finished=rows(found.finished),
        seen=polling.mark(found.fingerprint, user_id),
        **more,
    )
