"""Whatever goes wrong, the visitor gets one sentence in their language."""

import logging

from flask import Blueprint, Response, current_app, g, render_template, request, url_for
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, InternalServerError, MethodNotAllowed

from engine.refusal import N_, Refusal
from webapp.routes import visitor
from webapp.routes.context import from_htmx, words
from webapp.routes.navigation import go_to, this_page
from webapp.services.limits import TooMuch
from webapp.services.refusals import Conflict, DamagedGame, Forbidden, NotFound, Unavailable
from webapp.services.tables import no_such_table

logger = logging.getLogger(__name__)
blueprint = Blueprint("errors", __name__)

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
_NOT_UNDERSTOOD = N_("That request was not understood, so nothing was changed.")


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 422)


@blueprint.app_errorhandler(Refusal)
def refused(refusal: Refusal) -> Response:
    return _explain(words().refusal(refusal), status_of(refusal))


@blueprint.app_errorhandler(visitor.SignInNeeded)
def sign_in_first(_error: Exception) -> Response:
    return go_to(url_for("accounts.login", next=this_page()))


@blueprint.app_errorhandler(CSRFError)
def unverified_form(error: Exception) -> Response:
    _ = words()
    if from_htmx() and visitor.claimed_id() is None:
        return sign_in_first(error)
    return _explain(
        _("That form could not be verified, so nothing was changed. Reload it, with cookies on."),
        400,
    )


@blueprint.app_errorhandler(Unavailable)
def database_down(error: Exception) -> Response:
    _ = words()
    logger.error("The database did not answer: %s", error)
    return _explain(
        _("The site cannot use its database just now, so that was not done. Try again shortly."),
        503,
    )


@blueprint.app_errorhandler(Exception)
def crashed(error: Exception) -> Response:
    if current_app.testing:
        raise error
    # Flask's own line would give the path, which can be an invitation or a token.
    logger.error("%s %s failed", request.method, request.endpoint, exc_info=error)
    return failed(InternalServerError())


@blueprint.app_errorhandler(HTTPException)
def failed(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 404 and request.path.startswith("/t/"):
        return refused(no_such_table())
    response = _explain(words()(_SENTENCES.get(status, _NOT_UNDERSTOOD)), status)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _explain(sentence: str, status: int) -> Response:
    if from_htmx():
        # Into the banner, so that an error never takes the table's place.
        headers = {"HX-Retarget": "#alert", "HX-Reswap": "innerHTML"}
        return Response(render_template("alert.html", sentence=sentence), status, headers)
    if status >= 500:
        # The page's header must not need the database that may just have failed.
        g.account = None
    return Response(render_template("error.html", sentence=sentence), status)
