"""Sending the visitor on, and knowing where to bring them back to."""

from flask import Response, request, url_for
from flask_htmx import make_response
from werkzeug.urls import iri_to_uri

from webapp.web.context import htmx, is_poll

TABLE_PREFIX = "/t/<token:table_id>"


def go_to(url: str) -> Response:
    """Move the whole page, also when htmx asked for only a fragment."""
    if htmx:
        response: Response = make_response(redirect=iri_to_uri(url))
        return response
    return Response(status=303, headers={"Location": url})


def this_page() -> str:
    """Give the URL of the page that the visitor has open, also while it polls or posts."""
    table_id = (request.view_args or {}).get("table_id")
    if table_id and request.endpoint in ("actions.practice", "review.debrief"):
        form = request.form
        return url_for(
            "review.show", table_id=table_id, move=form.get("number"), seat=form.get("seat")
        )
    if table_id and request.endpoint != "review.show":
        return url_for("table.show", table_id=table_id)
    if request.blueprint == "account":
        return url_for("account.show")
    rule = request.url_rule
    if rule is None or is_poll() or "GET" not in (rule.methods or ()):
        return url_for("home.show")
    return request.script_root + request.full_path.removesuffix("?")


def next_page() -> str | None:
    """Give the `next` that was asked for, if it is on this site."""
    wanted = request.values.get("next", "")
    if wanted.startswith(request.host_url):
        wanted = "/" + wanted.removeprefix(request.host_url)
    # Browsers drop tabs and line breaks, and read "\" as "/": any of them could hide a host.
    if not wanted.isprintable() or "\\" in wanted or wanted.startswith("//"):
        return None
    return wanted if wanted.startswith("/") else None


def go_to_next_page() -> Response:
    return go_to(next_page() or url_for("home.show"))
