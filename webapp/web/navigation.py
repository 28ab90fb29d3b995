"""Sending the visitor on, and knowing where to bring them back to."""

from flask import Response, request, url_for
from flask_htmx import make_response
from werkzeug.urls import iri_to_uri

from webapp.web import forms
from webapp.web.context import htmx
from webapp.web.routing import Route


def go_to(url: str) -> Response:
    """Move the whole page, also when htmx asked for only a fragment."""
    if htmx:
        response: Response = make_response(redirect=iri_to_uri(url))
        return response
    return Response(status=303, headers={"Location": url})


def this_page() -> str:
    """Give the URL of the page that the visitor has open, also while it polls or posts."""
    route, where = request.url_rule, request.view_args or {}
    if isinstance(route, Route) and route.page:
        return route.page(**where) if callable(route.page) else url_for(route.page, **where)
    if route is None or "GET" not in (route.methods or ()):
        return url_for("home.show")
    return request.script_root + request.full_path.removesuffix("?")


def next_page() -> str | None:
    """Give the `next` that was asked for, if it is on this site."""
    wanted = request.args.get("next") or forms.sent().next
    if wanted.startswith(request.host_url):
        wanted = "/" + wanted.removeprefix(request.host_url)
    # Browsers drop tabs and line breaks, and read "\" as "/": any of them could hide a host.
    if not wanted.isprintable() or "\\" in wanted or wanted.startswith("//"):
        return None
    return wanted if wanted.startswith("/") else None


def go_to_next_page() -> Response:
    return go_to(next_page() or url_for("home.show"))
