"""Whatever goes wrong, the visitor gets one sentence in their language."""

import logging

from flask import Flask, Response, current_app, render_template, request, session
from flask_htmx import make_response
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, InternalServerError

from engine.refusal import N_, Refusal
from webapp.services.limits import TooMuch
from webapp.services.refusals import (
    Conflict,
    DamagedGame,
    Forbidden,
    NotFound,
    Unavailable,
    Unconfirmed,
)
from webapp.services.tables.lookup import is_still_playing, no_such_table
from webapp.web import repeats, sign_in
from webapp.web.context import htmx, is_poll, site, words
from webapp.web.navigation import this_page

logger = logging.getLogger(__name__)

_STATUSES: dict[type[Refusal], int] = {
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    DamagedGame: 409,
    TooMuch: 429,
}
_SENTENCES = {
    404: N_("There is nothing at this address."),
    405: N_("This address belongs to a form, and cannot be opened this way."),
    413: N_("That was too much to send at once."),
    500: N_("Something went wrong on our side. Please try again."),
}
_NOT_SENT_AGAIN = ("csrf_token", "panels")
_NOT_UNDERSTOOD = N_("That request was not understood, so nothing was changed.")


def explain_errors(app: Flask) -> None:
    """Have every kind of failure answered with a sentence."""
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(Unconfirmed, _ask)
    app.register_error_handler(DamagedGame, _damaged)
    app.register_error_handler(CSRFError, _unverified_form)
    app.register_error_handler(Unavailable, _database_down)
    app.register_error_handler(HTTPException, _failed)
    app.register_error_handler(Exception, _crashed)


def status_of(refusal: Refusal) -> int:
    """Choose the HTTP status for a refusal."""
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 422)


def _refused(refusal: Refusal) -> Response:
    return _explain(words().refusal(refusal), status_of(refusal))


def _ask(question: Unconfirmed) -> Response:
    """Ask before what cannot be undone. Saying yes sends the same form again, with `sure`."""
    repeats.forget()
    fields = {name: value for name, value in request.form.items() if name not in _NOT_SENT_AGAIN}
    asked = render_template(
        "question.html" if htmx else "question_page.html",
        question=words().refusal(question),
        yes=words()(question.yes),
        fields=fields | {"sure": "on", "asked": question.digest},
    )
    response: Response = make_response(asked, 422, retarget="#question", reswap="innerHTML")
    return response


def _damaged(damage: DamagedGame) -> Response:
    """Offer a game's players the one thing that can still be done with it."""
    table_id = (request.view_args or {}).get("table_id", "")
    can_abandon = is_still_playing(site(), table_id, sign_in.user_id())
    response = _explain(words().refusal(damage), 409, to_abandon=can_abandon and table_id)
    if is_poll() and can_abandon:
        response.headers["HX-Redirect"] = this_page()
    return response


def _unverified_form(_error: Exception) -> Response:
    _ = words()
    if htmx and not sign_in.token_in(session):
        return sign_in.ask_to_sign_in()
    return _explain(
        _("That form could not be verified, so nothing was changed. Reload it, with cookies on."),
        400,
    )


def _database_down(error: Exception) -> Response:
    _ = words()
    logger.error("The database did not answer: %s", error)
    return _explain(
        _("The site cannot use its database just now, so that was not done. Try again shortly."),
        503,
    )


def _crashed(error: Exception) -> Response:
    if current_app.testing:
        raise error
    # Flask's own line would give the path, which can be an invitation or a token.
    logger.error("%s %s failed", request.method, request.endpoint, exc_info=error)
    return _failed(InternalServerError())


def _failed(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 404 and request.path.startswith("/t/"):
        return _refused(no_such_table())
    response = _explain(words()(_SENTENCES.get(status, _NOT_UNDERSTOOD)), status)
    # Such as Allow.
    response.headers.extend(one for one in error.get_headers() if one[0] != "Content-Type")
    return response


def _explain(sentence: str, status: int, **more: object) -> Response:
    if htmx:
        # Into the banner, so that an error never takes the table's place.
        alert = render_template("alert.html", sentence=sentence)
        response: Response = make_response(alert, status, retarget="#alert", reswap="innerHTML")
        return response
    # The page's header must not need the database that may just have failed.
    signed_out = {"account": lambda: None, "tables_needing_me": list} if status >= 500 else {}
    return Response(render_template("error.html", sentence=sentence, **signed_out, **more), status)
