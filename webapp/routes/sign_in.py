"""Registering, and signing in and out."""

import re
from collections.abc import Callable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import Refusal
from webapp.routes.new_table import start_guided_game
from webapp.services.accounts import passwords, registration, sign_ins
from webapp.services.site import Site
from webapp.web import client, sign_in
from webapp.web.context import site, titles
from webapp.web.errors import status_of
from webapp.web.forms import errors_from
from webapp.web.navigation import go_to, go_to_next_page, next_page

blueprint = Blueprint("sign_in", __name__)


@blueprint.route("/register", methods=["GET", "POST"])
def register() -> ResponseReturnValue:
    table = re.fullmatch("/t/([0-9a-z]+)", next_page() or "")
    registration.check_allowed(site(), request.args.get("invitation", ""), table and table[1])
    return _enter("accounts/register.html", registration.register)


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    return _enter("accounts/login.html", passwords.sign_in)


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    sign_in.end()
    return go_to(url_for("home.show"))


def _enter(
    template: str, admit: Callable[[Site, str, str, str, str], sign_ins.Account]
) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template(template, errors={}, next=next_page())
    name, password = request.form.get("username", ""), request.form.get("password", "")
    try:
        account = admit(site(), name, password, client.ip(), client.device())
    except Refusal as refusal:
        page = render_template(template, errors=errors_from(refusal), next=next_page())
        return page, status_of(refusal)
    sign_in.start(account)
    if (game := request.args.get("learn", "")) in titles():
        return start_guided_game(game, account.id)
    return go_to_next_page()
