"""What happens before Flask is entered: headers, refusing polls, and answering quiet ones."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from engine.refusal import Refusal
from webapp.services.refusals import Unavailable
from webapp.web.headers import headers_for
from webapp.web.routing import App, QuietAnswer, Route

ONLY_IF_QUIET = "fusefuda.only_if_quiet"
"""With this key, a request that needs Flask is answered 100, and can be made again."""
NOT_QUIET: QuietAnswer = "100 Continue", []
LONGEST_HOST = 260
LONGEST_WAIT = 1.0
RETRY_AFTER = 5
# The page has the sentence for this, in its own language.
OVERLOADED = "503 Service Unavailable", [("Retry-After", str(RETRY_AFTER)), ("Content-Length", "0")]

_HOST = re.compile(r"([a-z0-9.-]+|\[[0-9a-f:.]+\])(:[1-9][0-9]{0,4})?", re.IGNORECASE)
_OUR_COOKIE = re.compile(r"(?:^|;) *(fusefuda[\w-]*=[\w.+-]*) *(?=;|$)", re.ASCII)


class Middleware:
    """Wraps Flask's WSGI app. `time_queued` gives the seconds for which a request has waited."""

    def __init__(self, app: App, time_queued: Callable[[], float]) -> None:
        self._app, self._flask, self._time_queued = app, app.wsgi_app, time_queued

    def __call__(self, request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        route, arguments = self._app.route_for(request["REQUEST_METHOD"], request["PATH_INFO"])
        _tidy_headers(request)

        def respond_with_ours(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            ours = headers_for(route, status, is_https=request["wsgi.url_scheme"] == "https")
            return respond(status, [one for one in headers if one[0] != "Vary"] + ours, *error)

        otherwise = NOT_QUIET if request.pop(ONLY_IF_QUIET, False) else None
        if answer := self._without_flask(route, request, arguments) or otherwise:
            respond_with_ours(*answer)
            return []
        return self._flask(request, respond_with_ours)

    def _without_flask(
        self, route: Route, request: WSGIEnvironment, arguments: dict[str, Any]
    ) -> QuietAnswer | None:
        if route.is_poll and self._time_queued() > LONGEST_WAIT:
            return OVERLOADED
        # After a failure, the view meets the same one and explains it.
        if route.if_quiet and request["REQUEST_METHOD"] == "GET":
            with suppress(Refusal, Unavailable):
                return route.if_quiet(self._app, request, **arguments)
        return None


def _tidy_headers(request: WSGIEnvironment) -> None:
    """Replace a malformed Host, and drop others' cookies, whose stray quotes could hide ours."""
    if not _is_host(request.get("HTTP_HOST", "")[: LONGEST_HOST + 1]):
        request["HTTP_HOST"] = "localhost"
    request["HTTP_COOKIE"] = "; ".join(_OUR_COOKIE.findall(request.get("HTTP_COOKIE", "")))


@lru_cache(64)
def _is_host(text: str) -> bool:
    try:
        text.encode().decode("idna").encode("idna")
    except UnicodeError:
        return False
    return len(text) <= LONGEST_HOST and _HOST.fullmatch(text) is not None
