"""Registering, signing in and out, and changing the password."""

from collections.abc import Callable

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.routes import visitor
from webapp.routes.context import site, words
from webapp.routes.forms import errors_from
from webapp.routes.navigation import go_to, go_to_next_page, next_page
from webapp.services import accounts
from webapp.services.refusals import BadField
from webapp.services.site import Site

blueprint = Blueprint("accounts", __name__)


@blueprint.route("/register", methods=["GET", "POST"])
def register() -> ResponseReturnValue:
    return _enter("accounts/register.html", accounts.register)


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    return _enter("accounts/login.html", accounts.sign_in)


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    visitor.sign_out()
    return go_to(url_for("home.show"))


@blueprint.route("/account", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    user_id, _ = visitor.required_id(), words()
    if request.method != "POST":
        return render_template("accounts/settings.html", errors={})
    current, new = request.form.get("current_password", ""), request.form.get("new_password", "")
    try:
        visitor.sign_in(accounts.change_password(site(), user_id, current, new))
    except BadField as refusal:
        return render_template("accounts/settings.html", errors=errors_from(refusal)), 422
    flash(_("Your password is changed, and your other devices are signed out."))
    return go_to(url_for("accounts.settings"))


def _enter(
    template: str, admit: Callable[[Site, str, str], accounts.Account]
) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template(template, errors={}, next=next_page())
    name, password = request.form.get("username", ""), request.form.get("password", "")
    try:
        visitor.sign_in(admit(site(), name, password))
    except BadField as refusal:
        return render_template(template, errors=errors_from(refusal), next=next_page()), 422
    return go_to_next_page()
