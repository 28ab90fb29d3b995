"""What the polls of the home page, a table and a circle share."""

from wsgiref.types import WSGIEnvironment

from flask import Response

from webapp.web import sign_in
from webapp.web.navigation import go_to, this_page
from webapp.web.poll_address import PollAddress
from webapp.web.routing import QuietAnswer

NO_NEWS: QuietAnswer = "204 No Content", []


def address_of(environ: WSGIEnvironment) -> PollAddress:
    """Read a poll's `seen`, which has no character that a URL would escape."""
    query = environ.get("QUERY_STRING", "")
    return PollAddress.parse(query.partition("seen=")[2].partition("&")[0])


def reload_unless_drawn_for(had: PollAddress, user_id: int | None) -> Response | None:
    """Load the whole page again if someone has signed in or out since it was drawn."""
    if had.user_id == user_id or not had.edition:
        return None
    return go_to(this_page()) if user_id else sign_in.ask_to_sign_in()
