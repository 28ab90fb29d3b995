"""The home page and its lists of tables."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.presenters.listing import Listing, listing
from webapp.routes import polling, visitor
from webapp.routes.context import site, titles, words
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


def _render(template: str, **more: object) -> str:
    user_id = visitor.user_id()
    found = lobby.lobby_for(site(), user_id)

    def rows(tables: list[TableInfo]) -> list[Listing]:
        return [listing(titles(), info, user_id, words()) for info in tables]

    return render_template(
        template,
        mine=rows(found.mine),
        open=rows(found.open),
        finished=rows(found.finished),
        seen=polling.mark(found.fingerprint, user_id),
        **more,
    )
