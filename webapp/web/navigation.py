"""Sending the visitor on, and knowing where to bring them back to."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from flask import Response, current_app, request, url_for
from flask_htmx import make_response
from werkzeug.exceptions import HTTPException
from werkzeug.urls import iri_to_uri

from webapp.web.context import htmx, is_poll, this_request

TABLE_PREFIX, CIRCLE_PREFIX = "/t/<token:table_id>", "/c/<token:link>"

# What a chat program may take into a link from the sentence around it.
_PUNCTUATION = ".,;:!?)]}>'\"*"
_RUNS_ON = re.compile("[^!-~].*", re.DOTALL)
# In a query it may be escaped. Full-width digits, from EF BC 90, belong to the value.
_QUERY = re.compile(
    r"((?:.*&)?(?:move|seat|game|learn|invitation)=[\w.-]*[\w-])"
    rf"(?:[{re.escape(_PUNCTUATION)}]+|\.?%(?:22|27|3E|E3|E[4-9]|EF%BC%(?:8|9[A-F]))[^&]*)",
    re.ASCII,
)
_PAGES_OF_THEIR_OWN = (
    "review.show",
    "table.earlier_chat",
    "new_table.settings",
    "new_table.rematch",
)
_SENT_FROM_A_REVIEW = ("review.practice", "review.debrief", "records.remove_upload")


def go_to(url: str) -> Response:
    """Move the whole page, also when htmx asked for only a fragment."""
    if htmx:
        response: Response = make_response(redirect=iri_to_uri(url))
        return response
    return Response(status=303, headers={"Location": url})


def this_page() -> str:
    """Give the URL of the page that the visitor has open, also while it polls or posts."""
    table_id = (request.view_args or {}).get("table_id")
    if table_id and request.endpoint in _SENT_FROM_A_REVIEW:
        form = _form_unless_refused()
        seat = form.get("eyes", form.get("seat"))
        return url_for("review.show", table_id=table_id, move=form.get("number"), seat=seat)
    if table_id and request.endpoint not in _PAGES_OF_THEIR_OWN:
        return url_for("table.show", table_id=table_id)
    if request.endpoint == "circles.poll" or request.blueprint == "circle_actions":
        return url_for("circles.show", link=(request.view_args or {})["link"])
    if request.blueprint == "account" and request.endpoint != "account.device":
        return url_for("account.show")
    rule = request.url_rule
    if rule is None or is_poll() or "GET" not in (rule.methods or ()):
        return url_for("home.show")
    return request.script_root + request.full_path.removesuffix("?")


def _form_unless_refused() -> Mapping[str, str]:
    try:
        return request.form
    except HTTPException:
        return {}


def mend_link() -> Response | None:
    """Send a link that has run on into its sentence to where it was meant to lead."""
    asked = this_request()
    if asked.method != "GET" or "HTTP_HX_REQUEST" in asked.environ:
        return None
    path, query = (
        _RUNS_ON.sub("", asked.path).rstrip(_PUNCTUATION),
        asked.query_string.decode("latin-1"),
    )
    found = _QUERY.fullmatch(query)
    meant = found[1] if found else query
    if (path, meant) == (asked.path, query) or (path != asked.path and path.endswith("/")):
        return None
    routes = current_app.create_url_adapter(asked)
    if routes is None or not routes.test(path):
        return None
    return go_to(f"{asked.script_root}{quote(path)}?{meant}".removesuffix("?"))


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
