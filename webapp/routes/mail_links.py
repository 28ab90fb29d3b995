"""Where the links in mail lead. Opening one changes nothing; its button does."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.services.accounts import links, passwords
from webapp.services.notices import subscriptions
from webapp.services.refusals import BadField
from webapp.web import client, sign_in
from webapp.web.context import site, words
from webapp.web.forms import errors_from
from webapp.web.navigation import go_to

blueprint = Blueprint("mail_links", __name__, url_prefix="/email")


@blueprint.route("/confirm/<token>", methods=["GET", "POST"])
def confirm(token: str) -> ResponseReturnValue:
    _ = words()
    if request.method != "POST":
        return _page("confirm", token)
    subscriptions.confirm_email(site(), token)
    flash(_("Your address is confirmed. Notices will go to it."))
    return go_to(url_for("home.show"))


@blueprint.route("/unsubscribe/<token>", methods=["GET", "POST"])
def unsubscribe(token: str) -> ResponseReturnValue:
    """Stop notices by email. Mail programs post here too (RFC 8058), with no CSRF token."""
    if request.method == "POST":
        subscriptions.unsubscribe(site(), token)
    return _page("unsubscribe", token)


@blueprint.route("/reset", methods=["GET", "POST"])
def forgot() -> ResponseReturnValue:
    _ = words()
    if request.method != "POST":
        return render_template("accounts/forgot.html")
    subscriptions.ask_for_reset(site(), request.form.get("username", ""), client.ip())
    flash(_("If that account has a confirmed address, a link is on its way there."))
    return go_to(url_for("sign_in.login"))


@blueprint.route("/reset/<token>", methods=["GET", "POST"])
def reset(token: str) -> ResponseReturnValue:
    _ = words()
    if request.method != "POST":
        return _page("reset", token)
    try:
        new = request.form.get("new_password", "")
        sign_in.start(passwords.reset(site(), token, new, client.device()))
    except BadField as refusal:
        return _page("reset", token, errors_from(refusal)), 422
    flash(_("Your password is changed, and your other devices are signed out."))
    return go_to(url_for("home.show"))


def _page(purpose: links.Purpose, token: str, errors: dict[str, str] | None = None) -> str:
    name = links.owner_name(site(), purpose, token)
    return render_template("accounts/link.html", purpose=purpose, name=name, errors=errors or {})
