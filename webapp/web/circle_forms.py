"""Answering what a member does on a circle's page."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from flask import Blueprint
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.refusal import Refusal
from webapp.services.refusals import NotFound, Unconfirmed
from webapp.web import circle_drawing
from webapp.web.errors import status_of
from webapp.web.forms import Form, errors_from
from webapp.web.navigation import go_to, this_page

Action: TypeAlias = Callable[[str, int, Any], str | None]


def circle_action(blueprint: Blueprint, address: str, **options: Any) -> Callable[[Action], None]:
    """Route a POST to something that a member does. It may return another page to go to."""

    def register(act: Action) -> None:
        @blueprint.post(address, page="circles.show", **options)
        @login_required
        @wraps(act)
        def view(link: str, form: Form) -> ResponseReturnValue:
            return answer(link, lambda: act(link, current_user.id, form))

    return register


def answer(link: str, act: Callable[[], str | None]) -> ResponseReturnValue:
    """Run an action, and go on, or draw the circle's page with its refusal."""
    try:
        return go_to(act() or this_page())
    except (Unconfirmed, NotFound):
        raise
    except Refusal as refusal:
        return circle_drawing.draw(link, errors_from(refusal)), status_of(refusal)
