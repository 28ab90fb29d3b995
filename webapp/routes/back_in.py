"""Getting back into an account with the host's help: asking for a code, or following a link."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import Refusal
from engine.text import isolated
from webapp.services.accounts.sign_ins import Started
from webapp.services.admin import readmission
from webapp.services.refusals import BadField
from webapp.web import client, sign_in
from webapp.web.client import Credentials
from webapp.web.context import site, words
from webapp.web.errors import status_of
from webapp.web.forms import Form, Text, errors_from
from webapp.web.navigation import go_to, go_to_next_page, next_page

blueprint = Blueprint("back_in", __name__)


@blueprint.get("/back-in")
def show(form: Credentials) -> ResponseReturnValue:
    """Show this browser's code, or the form that asks for one. Once it is let in, lead it on."""
    account = sign_in.account()
    if account and readmission.was_let_in(site(), account):
        _say_signed_in(account.name, can_reset=account.has_password)
        return go_to_next_page()
    return _page({})


@blueprint.post("/back-in")
def ask(form: Credentials) -> ResponseReturnValue:
    token = sign_in.token_of_form()
    try:
        sign_in.check_may_end()
        token = readmission.ask(
            site(), form.username, client.ip(), client.device(), token, sign_in.token()
        )
    except sign_in.WouldLockOut:
        return _page({}), 422
    except Refusal as refusal:
        return _page(errors_from(refusal)), status_of(refusal)
    sign_in.await_admission(token)
    return go_to(url_for("back_in.show", next=next_page()))


@blueprint.get("/back-in/poll", page="back_in.show", is_poll=True)
def poll() -> ResponseReturnValue:
    if readmission.request_of(site(), sign_in.token()):
        return "", 204
    return go_to(url_for("back_in.show", next=next_page()))


class LinkForm(Form, frozen=True):
    new_password: Text = ""


@blueprint.route("/back-in/<token>", methods=["GET", "POST"], lane="passwords")
def arrive(token: str, form: LinkForm) -> ResponseReturnValue:
    """Follow a host's link. Opening it changes nothing; its button does."""

    def use(new_token: str) -> Started:
        sign_in.check_may_end(readmission.owner_of(site(), token).id)
        return readmission.use_link(site(), token, form.new_password, client.device(), new_token)

    def page(errors: dict[str, str]) -> str:
        owner = readmission.owner_of(site(), token)
        return render_template("accounts/let_in.html", owner=owner, errors=errors)

    if request.method != "POST":
        return page({})
    try:
        account = sign_in.start_once(use)
    except (BadField, sign_in.WouldLockOut) as refusal:
        return page(errors_from(refusal)), 422
    _say_signed_in(account.name, can_reset=account.has_password and not form.new_password)
    return go_to(url_for("home.show"))


def _page(errors: dict[str, str]) -> str:
    waiting = None if errors else readmission.request_of(site(), sign_in.token())
    return render_template(
        "accounts/back_in.html", waiting=waiting, errors=errors, next=next_page()
    )


def _say_signed_in(name: str, *, can_reset: bool) -> None:
    _ = words()
    flash(_("You are signed in as %(name)s.", name=isolated(name)))
    if can_reset:
        flash(
            _("If you have forgotten your password, choose a new one on your account page today.")
        )
