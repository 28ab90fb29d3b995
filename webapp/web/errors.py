"""Error handlers, which answer each failure with one sentence in the visitor's language."""

import logging
from contextlib import suppress

from cachetools.func import ttl_cache
from flask import Flask, Response, current_app, g, render_template, request
from flask_htmx import make_response
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import BadRequest, HTTPException, InternalServerError

from engine.refusal import N_, Refusal
from webapp.services.limits import TooMuch
from webapp.services.refusals import (
    BadValue,
    Conflict,
    DamagedGame,
    Forbidden,
    NotFound,
    Unavailable,
    Unconfirmed,
)
from webapp.services.tables.callers import UnknownToken
from webapp.services.tables.lookup import is_still_playing, no_such_table
from webapp.web import api_calls, csrf, forms, sign_in
from webapp.web.context import htmx, is_poll, site, words
from webapp.web.navigation import this_page
from webapp.web.templating import public_link

logger = logging.getLogger(__name__)

BETWEEN_OUTAGE_LINES = 60

_STATUSES: dict[type[Refusal], int] = {
    UnknownToken: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    DamagedGame: 409,
    TooMuch: 429,
}
_SENTENCES = {
    404: N_("There is nothing at this address."),
    413: N_("That was too much to send at once."),
    500: N_("Something went wrong on our side. Please try again."),
}
_NOT_SENT_AGAIN = ("csrf_token", "panels", "sure")
_FOR_A_FORM = N_("This address belongs to a form, and cannot be opened this way.")
_NOT_UNDERSTOOD = N_("That request was not understood, so nothing was changed.")


def explain_errors(app: Flask) -> None:
    """Have every kind of failure answered with a sentence."""
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(Unconfirmed, _ask)
    app.register_error_handler(DamagedGame, _damaged)
    app.register_error_handler(CSRFError, _unverified_form)
    app.register_error_handler(Unavailable, _database_down)
    # Werkzeug and SQLite both overflow on a number that nobody could mean.
    for too_much in (BadValue, OverflowError):
        app.register_error_handler(too_much, lambda _: failed(BadRequest()))
    app.register_error_handler(HTTPException, failed)
    app.register_error_handler(InternalServerError, _handler_failed)
    app.register_error_handler(Exception, _crashed)
    app.after_request(_say_when_to_retry)


def status_of(refusal: Refusal) -> int:
    """Choose the HTTP status for a refusal. One for a limit is sent with Retry-After."""
    if isinstance(refusal, TooMuch):
        g.retry_after = refusal.wait
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 422)


def _say_when_to_retry(response: Response) -> Response:
    if response.status_code == 429:
        response.retry_after = g.get("retry_after", TooMuch.wait)
    return response


def _refused(refusal: Refusal) -> Response:
    return _explain(words().refusal(refusal), status_of(refusal))


def _ask(question: Unconfirmed) -> Response:
    """Ask before what cannot be undone. Saying yes sends the same form again, with `sure`."""
    fields = [
        (name, value)
        for name, values in forms.sent().fields.items()
        for value in values
        if name not in _NOT_SENT_AGAIN
    ]
    asked = render_template(
        "question.html" if htmx else "question_page.html",
        question=words().refusal(question),
        yes=words()(question.yes),
        fields=[*fields, ("sure", question.digest)],
    )
    response: Response = make_response(asked, 422, retarget="#question", reswap="innerHTML")
    return response


def _damaged(damage: DamagedGame) -> Response:
    """Explain that a game is damaged, and offer its players to abandon it."""
    table_id = (request.view_args or {}).get("table_id", "")
    can_abandon = is_still_playing(site(), table_id, sign_in.user_id())
    response = _explain(words().refusal(damage), 409, to_abandon=can_abandon and table_id)
    if is_poll() and can_abandon:
        response.headers["HX-Redirect"] = this_page()
    return response


def _unverified_form(error: CSRFError) -> Response:
    _ = words()
    logger.info("A form for %s was refused: %s", request.endpoint, error.description)
    if htmx and not sign_in.token():
        return sign_in.ask_to_sign_in()
    if csrf.browser_secret():
        return _explain(
            _("That form was out of date, so nothing was changed. Load its page again."), 400
        )
    sentence = _(
        "That form came with no cookie, so nothing was changed. "
        "Allow cookies, and open the site at %(address)s.",
        address=public_link("/"),
    )
    return _explain(sentence, 400)


def _database_down(error: Exception) -> Response:
    _ = words()
    _log_outage(str(error))
    if request.method == "POST" and site().may_have_written():
        sentence = _(
            "The site lost touch with its database, so that may or may not have been done. "
            "Check before you try again."
        )
    else:
        sentence = _(
            "The site cannot use its database just now, so that was not done. Try again shortly."
        )
    return _explain(sentence, 503)


@ttl_cache(16, ttl=BETWEEN_OUTAGE_LINES)
def _log_outage(cause: str) -> None:
    logger.error("The database did not answer: %s", cause)


def _handler_failed(error: InternalServerError) -> Response:
    """Answer for an error that was raised while another was being explained."""
    cause = error.original_exception or error
    return _database_down(cause) if isinstance(cause, Unavailable) else _crashed(cause)


def _crashed(error: BaseException) -> Response:
    if current_app.testing:
        raise error
    logger.error("%s %s failed", request.method, request.endpoint, exc_info=error)
    return failed(InternalServerError())


def failed(error: HTTPException) -> Response:
    """Explain one of HTTP's own errors."""
    status = error.code or 500
    if status == 404 and request.path.startswith("/t/"):
        return _refused(no_such_table())
    is_for_a_form = status == 405 and not api_calls.is_call()
    # WebKit reloads a refused form by posting it to the address that the page has taken since.
    if (
        is_for_a_form
        and request.method == "POST"
        and "text/html" in request.headers.get("Accept", "")
    ):
        return Response(status=303, headers={"Location": request.full_path.removesuffix("?")})
    sentence = _FOR_A_FORM if is_for_a_form else _SENTENCES.get(status, _NOT_UNDERSTOOD)
    response = _explain(words()(sentence), status)
    # Such as Allow.
    response.headers.extend(one for one in error.get_headers() if one[0] != "Content-Type")
    return response


def _explain(sentence: str, status: int, **more: object) -> Response:
    if api_calls.is_call():
        return api_calls.error(sentence, status)
    if htmx:
        # Into the banner, so that an error never takes the table's place.
        alert = render_template("alert.html", sentence=sentence)
        response: Response = make_response(alert, status, retarget="#alert", reswap="innerHTML")
        return response
    if status < 500:
        with suppress(Unavailable):
            return Response(render_template("error.html", sentence=sentence, **more), status)
    # The page's header must not need the database, which may be what has failed.
    signed_out = {"account": lambda: None, "tables_needing_me": dict}
    return Response(render_template("error.html", sentence=sentence, **signed_out), status)
