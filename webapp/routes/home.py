"""The home page and its lists of tables."""

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from webapp.presenters.listing import Listing, listings
from webapp.services.admin import readmission, reports
from webapp.services.notices import subscriptions
from webapp.services.seating import lobby
from webapp.services.tables.info import TableInfo
from webapp.web import polls, sign_in
from webapp.web.context import site, titles, words
from webapp.web.navigation import go_to
from webapp.web.poll_address import PollAddress

blueprint = Blueprint("home", __name__)


@blueprint.get("/", is_public=True)
def show() -> str:
    account = sign_in.account()
    return _render(
        "home/page.html",
        open_reports=account and account.is_host and reports.count_open(site()),
        let_in_at=account and readmission.lately_let_in(site(), account.id),
        registration=site().settings.registration,
        subscriptions=account and subscriptions.load(site(), account),
    )


@blueprint.get("/poll", page="home.show", is_poll=True)
def poll() -> ResponseReturnValue:
    had = polls.address_of(request.environ)
    if had.is_at(site(), *lobby.revision(site(), sign_in.token())):
        return "", 204
    return polls.reload_unless_drawn_for(had, sign_in.user_id()) or _render("home/lists.html")


@blueprint.get("/turns", page="home.show", is_poll=True)
def turns_poll() -> ResponseReturnValue:
    """Draw the header's count of the tables that need me, if it has changed."""
    needing, here = lobby.needing(site(), sign_in.user_id()), request.args.get("after", "")
    if request.args.get("seen") == f"{len(needing)}-{needing.get(here, '')}":
        return "", 204
    return render_template("turns.html")


@blueprint.get("/next")
@login_required
def next_game() -> Response:
    """Go to the next table that needs the player, after the one that they are at."""
    table_id = lobby.next_after(site(), current_user.id, request.args.get("after"))
    return go_to(url_for("table.show", table_id=table_id) if table_id else url_for("home.show"))


def _render(template: str, **more: object) -> str:
    user_id = sign_in.user_id()
    found = lobby.load(site(), user_id)

    def rows(tables: list[TableInfo]) -> list[Listing]:
        marks = found.unread, found.ended_proposals, found.wanting_plan, found.commented
        return listings(titles(), tables, user_id, words(), *marks)

    return render_template(
        template,
        mine=rows(found.mine),
        invited=rows(found.invited),
        open=rows(found.open),
        finished=rows(found.finished),
        unwatched=found.unwatched,
        circles=found.circles,
        seen=PollAddress.of(site(), found.revision, user_id),
        **more,
    )
