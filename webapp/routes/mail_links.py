"""Where the links in mail lead. Opening one changes nothing; its button does."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.services.accounts import links, passwords
from webapp.services.accounts.sign_ins import Started
from webapp.services.notices import addresses
from webapp.services.refusals import BadField
from webapp.web import client, sign_in
from webapp.web.client import Credentials
from webapp.web.context import site, words
from webapp.web.forms import Form, Text, errors_from
from webapp.web.navigation import go_to, next_page

blueprint = Blueprint("mail_links", __name__)


@blueprint.route("/email/confirm/<token>", methods=["GET", "POST"])
def confirm(token: str, form: Form) -> ResponseReturnValue:
    _ = words()
    if request.method != "POST":
        return _page("confirm", token)
    addresses.confirm(site(), token, sign_in.user_id())
    flash(_("Your address is confirmed. Notices will go to it."))
    return go_to(url_for("home.show"))


@blueprint.route("/email/unsubscribe/<token>", methods=["GET", "POST"], is_for_programs=True)
def unsubscribe(token: str) -> ResponseReturnValue:
    """Stop notices by email. Mail programs post here too (RFC 8058), with no CSRF token."""
    if request.method == "POST":
        addresses.unsubscribe(site(), token)
    return _page("unsubscribe", token)


@blueprint.route("/email/reset", methods=["GET", "POST"])
def forgot(form: Credentials) -> ResponseReturnValue:
    _ = words()
    if request.method != "POST":
        return render_template("accounts/forgot.html", next=next_page())
    addresses.ask_for_reset(site(), form.username, client.ip(), next_page())
    flash(
        _(
            "If that account has a confirmed address, a link is on its way there. An account gets "
            "one link a minute, so if it has just had one, wait a minute and ask again."
        )
    )
    return go_to(url_for("sign_in.login", next=next_page()))


class ResetForm(Form, frozen=True):
    new_password: Text = ""


@blueprint.route("/email/reset/<token>", methods=["GET", "POST"], lane="passwords")
def reset(token: str, form: ResetForm) -> ResponseReturnValue:
    def use(new_token: str) -> Started:
        sign_in.check_may_end(links.find_owner(site(), "reset", token)[0])
        return passwords.reset(site(), token, form.new_password, client.device(), new_token)

    _ = words()
    if request.method != "POST":
        return _page("reset", token)
    try:
        account = sign_in.start_once(use)
    except (BadField, sign_in.WouldLockOut) as refusal:
        return _page("reset", token, errors_from(refusal)), 422
    flash(_("Your password is changed, and your other devices are signed out."))
    return go_to(passwords.asked_from(site(), account.id) or url_for("home.show"))


def _page(purpose: links.Purpose, token: str, errors: dict[str, str] | None = None) -> str:
    owner_id, name = links.find_owner(site(), purpose, token)
    owner = {"owner_id": owner_id, "name": name}
    return render_template("accounts/link.html", purpose=purpose, errors=errors or {}, **owner)
