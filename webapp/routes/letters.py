"""Where the links in mail lead. Opening one changes nothing; its button does."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.routes import visitor
from webapp.routes.context import site, words
from webapp.routes.forms import errors_from
from webapp.routes.navigation import go_to
from webapp.services import accounts, contacts, links
from webapp.services.refusals import BadField

blueprint = Blueprint("letters", __name__, url_prefix="/email")


@blueprint.route("/confirm/<token>", methods=["GET", "POST"])
def confirm(token: str) -> ResponseReturnValue:
    _ = words()
    if request.method != "POST":
        return _page("confirm", token)
    contacts.confirm_email(site(), token)
    flash(_("Your address is confirmed. Notices will go to it."))
    return go_to(url_for("home.show"))


@blueprint.route("/unsubscribe/<token>", methods=["GET", "POST"])
def unsubscribe(token: str) -> ResponseReturnValue:
    """Mail programs post here by themselves (RFC 8058), so the token stands in for CSRF's."""
    if request.method == "POST":
        contacts.unsubscribe(site(), token)
    return _page("unsubscribe", token)


@blueprint.route("/reset", methods=["GET", "POST"])
def forgot() -> ResponseReturnValue:
    _ = words()
    if request.method != "POST":
        return render_template("accounts/forgot.html")
    contacts.ask_for_reset(site(), request.form.get("username", ""), visitor.address())
    flash(_("If that account has a confirmed address, a link is on its way there."))
    return go_to(url_for("accounts.login"))


@blueprint.route("/reset/<token>", methods=["GET", "POST"])
def reset(token: str) -> ResponseReturnValue:
    _ = words()
    if request.method != "POST":
        return _page("reset", token)
    try:
        visitor.sign_in(
            accounts.reset_password(site(), token, request.form.get("new_password", ""))
        )
    except BadField as refusal:
        return _page("reset", token, errors_from(refusal)), 422
    flash(_("Your password is changed, and your other devices are signed out."))
    return go_to(url_for("home.show"))


def _page(purpose: links.Purpose, token: str, errors: dict[str, str] | None = None) -> str:
    name = links.check(site(), purpose, token)
    return render_template("accounts/link.html", purpose=purpose, name=name, errors=errors or {})
