"""Answering a page that asks whether anything has changed."""

from collections.abc import Callable

from flask import Response, request
from flask.typing import ResponseReturnValue

from webapp.routes import visitor
from webapp.routes.navigation import go_to, this_page


def mark(version: object, user_id: int | None) -> str:
    """Names what a page shows, and to whom. Its polls send this back as `seen`."""
    return f"{version}.{user_id or 0}"


def answer(version: object, render: Callable[[], str]) -> ResponseReturnValue:
    seen = request.args.get("seen", "")
    if seen == mark(version, visitor.claimed_id()):
        return Response(status=204)
    drawn_for = seen.partition(".")[2]
    if drawn_for and drawn_for != str(visitor.user_id() or 0):
        # Someone has signed in or out in another tab, so the whole page is out of date.
        visitor.required_id()
        return go_to(this_page())
    return render()
