"""Mending a link that has run on into the sentence around it."""

import re
from urllib.parse import quote

from flask import Response, current_app, request

from webapp.web.navigation import go_to

# What a chat program may take into a link from the sentence around it.
_PUNCTUATION = ".,;:!?)]}>'\"*"
_RUNS_ON = re.compile("[^!-~].*", re.DOTALL)
# In a query it may be escaped. Full-width digits, from EF BC 90, belong to the value.
_QUERY = re.compile(
    r"((?:.*&)?(?:move|seat|game|invitation)=[\w.-]*[\w-])"
    rf"(?:[{re.escape(_PUNCTUATION)}]+|\.?%(?:22|27|3E|E3|E[4-9]|EF%BC%(?:8|9[A-F]))[^&]*)",
    re.ASCII,
)


def mend_link() -> Response | None:
    """Send a link that has run on into its sentence to where it was meant to lead."""
    if "HTTP_HX_REQUEST" in request.environ or request.method != "GET":
        return None
    path = _RUNS_ON.sub("", request.path).rstrip(_PUNCTUATION)
    query = request.query_string.decode("latin-1")
    found = _QUERY.fullmatch(query)
    meant = found[1] if found else query
    if (path, meant) == (request.path, query) or (path != request.path and path.endswith("/")):
        return None
    routes = current_app.create_url_adapter(request)
    if routes is None or not routes.test(path):
        return None
    return go_to(f"{request.script_root}{quote(path)}?{meant}".removesuffix("?"))
