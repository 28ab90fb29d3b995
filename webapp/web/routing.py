"""The app class, and the options that a route's decorator takes beyond Flask's own."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal, TypeAlias, TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.routing import BaseConverter, Map, Rule

from engine.records import MAX_BYTES
from webapp.web import forms

LARGEST_FORM = 64 * 1024
LARGEST_UPLOAD = MAX_BYTES + 10_000
LONGEST_PATH = 300

Result = TypeVar("Result")
LaneName: TypeAlias = Literal["files", "health", "passwords", "thinking", "accounts"]
QuietAnswer: TypeAlias = tuple[str, list[tuple[str, str]]]
"""A status and its headers."""


class Route(Rule):
    """A rule of Flask's URL map, with these options.

    `lane`: the threads that run it, if it is slow. With a form, that is for the POST alone.
    `page`: the endpoint of the page that a form or a poll belongs to, or what gives its URL.
    `is_public`: search engines may list it.
    `is_poll`: it is refused while the site is overloaded, and never sets a cookie.
    `if_quiet`: takes the app and the WSGI request, and answers without Flask if there is no news.
    `is_for_programs`: it takes no CSRF token, and needs no form.
    """

    def __init__(
        self,
        address: str,
        *,
        lane: LaneName | None = None,
        page: str | Callable[..., str] | None = None,
        is_public: bool = False,
        is_poll: bool = False,
        if_quiet: Callable[..., QuietAnswer | None] | None = None,
        is_for_programs: bool = False,
        largest_body: int = LARGEST_FORM,
        **options: Any,
    ) -> None:
        super().__init__(address, **options)
        self.lane, self.page, self.is_public, self.is_poll = lane, page, is_public, is_poll
        self.if_quiet, self.is_for_programs = if_quiet, is_for_programs
        self.largest_body = largest_body

    def lane_for(self, method: str) -> LaneName | None:
        return self.lane if method == "POST" or "POST" not in (self.methods or ()) else None


class _Token(BaseConverter):
    regex = "[0-9A-Za-z]{1,64}"


class App(Flask):
    """A Flask app whose rules are `Route`s, and whose views are handed their forms."""

    url_rule_class = Route  # type: ignore[assignment]

    def __init__(self, name: str) -> None:
        super().__init__(name, static_folder=None, template_folder=None)
        self.url_map.converters["token"] = _Token

    def add_url_rule(
        self,
        rule: str,
        endpoint: str | None = None,
        view_func: Any = None,
        provide_automatic_options: bool | None = None,
        **options: Any,
    ) -> None:
        """Add a route. One that takes a POST must have a parameter whose type is a `Form`."""
        view = forms.given_its_form(view_func)
        takes_form = "POST" in options.get("methods", ()) and not options.get("is_for_programs")
        if takes_form and view is view_func:
            raise TypeError(f"{rule} takes a POST, so its view must declare a form")
        super().add_url_rule(rule, endpoint, view, provide_automatic_options, **options)

    def log_exception(self, exc_info: Any) -> None:
        """Log nothing, since Flask's line has the path, which can be secret. errors.py logs it."""

    def route_for(self, method: str, path: str) -> tuple[Route, dict[str, Any]]:
        """Find a request's route and its arguments, before Flask is entered."""
        return _match(self.url_map, method, path[:LONGEST_PATH])


NO_ROUTE = Route("/")


@lru_cache(4096)
def _match(routes: Map, method: str, path: str) -> tuple[Any, Any]:
    with suppress(HTTPException):
        return routes.bind("").match(path, method, return_rule=True)
    return NO_ROUTE, {}


def once_a_request(read: Callable[..., Result]) -> Callable[..., Result]:
    """Cache a function's result for one request, so that `if_quiet` and the view share a read."""

    def remembering(app: Flask, environ: WSGIEnvironment, *more: str) -> Result:
        known: dict[object, Result] = environ.setdefault("fusefuda.known", {})
        if read not in known:
            known[read] = read(app, environ, *more)
        return known[read]

    return remembering
