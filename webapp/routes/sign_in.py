"""Registering, and signing in and out."""

import re
from collections.abc import Callable
from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import Refusal
from webapp.services.accounts import passwords, registration, sign_ins
from webapp.web import client, sign_in
from webapp.web.client import Credentials
from webapp.web.context import site
from webapp.web.errors import status_of
from webapp.web.forms import Form, errors_from
from webapp.web.navigation import go_to, go_to_next_page, next_page

blueprint = Blueprint("sign_in", __name__)


@blueprint.route("/register", methods=["GET", "POST"], lane="passwords")
def register(form: Credentials) -> ResponseReturnValue:
    table = re.fullmatch("/t/([0-9a-z]+)", next_page() or "")
    invitation = request.args.get("invitation", "")
    admitted_by = registration.check_allowed(site(), invitation, table and table[1])
    return _enter(
        "accounts/register.html",
        lambda _token: registration.register(site(), client.applicant(form), admitted_by),
    )


@blueprint.route("/login", methods=["GET", "POST"], lane="passwords")
def login(form: Credentials) -> ResponseReturnValue:
    facts = form.username, form.password, client.ip(), client.device()
    return _enter("accounts/login.html", partial(passwords.sign_in, site(), *facts))


@blueprint.post("/logout")
def logout(form: Form) -> ResponseReturnValue:
    """Sign out. Someone who has no password to come back with is warned first."""
    try:
        sign_in.end()
    except sign_in.WouldLockOut:
        return render_template("accounts/logout.html")
    return go_to(url_for("home.show"))


def _enter(template: str, admit: Callable[[str], sign_ins.Started]) -> ResponseReturnValue:
    page = partial(render_template, template, next=next_page())
    if request.method != "POST":
        return page(errors={})
    try:
        sign_in.check_may_end()
        sign_in.start_once(admit)
    except sign_in.WouldLockOut:
        return page(errors={}), 422
    except Refusal as refusal:
        return page(errors=errors_from(refusal)), status_of(refusal)
    return go_to_next_page()
