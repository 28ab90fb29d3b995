"""Registering, and signing in and out."""

import re
from collections.abc import Callable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import Refusal
from webapp.routes import visitor
from webapp.routes.context import site, titles
from webapp.routes.errors import status_of
from webapp.routes.forms import errors_from
from webapp.routes.navigation import go_to, go_to_next_page, next_page
from webapp.routes.new_table import start_guided_game
from webapp.services import accounts, admission
from webapp.services.site import Site

blueprint = Blueprint("accounts", __name__)


@blueprint.route("/register", methods=["GET", "POST"])
def register() -> ResponseReturnValue:
    table = re.fullmatch("/t/([0-9a-z]+)", next_page() or "")
    admission.check_may_register(site(), request.args.get("invitation", ""), table and table[1])
    return _enter("accounts/register.html", accounts.register)


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    return _enter("accounts/login.html", accounts.sign_in)


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    visitor.sign_out()
    return go_to(url_for("home.show"))


def _enter(
    template: str, admit: Callable[[Site, str, str, str], accounts.Account]
) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template(template, errors={}, next=next_page())
    name, password = request.form.get("username", ""), request.form.get("password", "")
    try:
        account = admit(site(), name, password, visitor.address())
    except Refusal as refusal:
        page = render_template(template, errors=errors_from(refusal), next=next_page())
        return page, status_of(refusal)
    visitor.sign_in(account)
    if (game := request.args.get("learn", "")) in titles():
        return start_guided_game(game, account.id)
    return go_to_next_page()
