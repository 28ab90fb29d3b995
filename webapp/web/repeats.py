"""Answering a form that a browser sends twice as it was answered the first time.

A browser with no script gives up on the first answer when its button is pressed again. The form
is then run again, and would be refused because it has just worked. So the second waits for the
first, and if it is refused, it gets the first one's answer and cookie instead.
"""

import hashlib
import threading
from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from flask import Flask, Response, g, request, session, url_for

from webapp.web import sign_in
from webapp.web.context import htmx, site
from webapp.web.navigation import go_to

_REFUSED = (404, 409, 422)

_turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_making_turns = threading.Lock()


@dataclass(frozen=True)
class _Answered:
    form: bytes
    sign_ins: tuple[str, str]
    """Before and after. A copy of an older cookie must not be given a newer one."""
    location: str
    cookie: dict[str, Any]


def answer_repeats(app: Flask, exempt: Collection[str]) -> None:
    """Do so for every form but those of the `exempt` endpoints, whose refusals say it all."""

    @app.before_request
    def wait_for_the_first() -> None:
        if request.method == "POST" and (browser := session.get("csrf_token")):
            if htmx or request.files or request.endpoint in exempt:
                return forget()
            with _making_turns:
                turn = _turns.setdefault(browser, threading.Lock())
            turn.acquire()
            g.turn, g.sent_by = turn, (browser, sign_in.token())
        return None

    app.after_request(_answer)
    app.teardown_request(_let_the_next_go)


def forget() -> None:
    """Make sure that this request is not taken for a repeat, and nor is the next."""
    site().recent_forms.keep(session.get("csrf_token", ""), None)


def _answer(response: Response) -> Response:
    if "sent_by" not in g:
        return response
    (browser, token), recent = g.sent_by, site().recent_forms
    form = hashlib.blake2s(ascii((request.full_path, [*request.form.lists()])).encode()).digest()
    is_signed_out = (response.location or "").startswith(f"{url_for('sign_in.login')}?")
    if response.status_code == 303 and not is_signed_out:
        tokens = token, g.get("new_token", token)
        recent.keep(browser, _Answered(form, tokens, response.location, deepcopy(dict(session))))
        return response
    first: _Answered | None = recent.get(browser)
    is_refused = is_signed_out or response.status_code in _REFUSED
    if is_refused and first and first.form == form and token in first.sign_ins:
        session.clear()
        session.update(deepcopy(first.cookie))
        if first.sign_ins[1] != token:
            g.new_token = first.sign_ins[1]
        return go_to(first.location)
    return response


def _let_the_next_go(_error: BaseException | None) -> None:
    if turn := g.pop("turn", None):
        turn.release()
