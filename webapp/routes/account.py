"""The account page: notices, sign-ins and the password."""

from collections.abc import Callable
from functools import wraps

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.refusal import N_
from webapp.presenters.messages import KIND_LABELS
from webapp.services.accounts import passwords, sign_ins
from webapp.services.admin import deletion
from webapp.services.notices import subscriptions
from webapp.services.refusals import BadField
from webapp.web import client, sign_in
from webapp.web.context import site, words
from webapp.web.forms import errors_from
from webapp.web.navigation import go_to

blueprint = Blueprint("account", __name__, url_prefix="/account")


@blueprint.get("")
@login_required
def show() -> str:
    return _render({})


def setting(change: Callable[[int], str]) -> None:
    """Route POST /account/<the function's name> to it. It returns what to tell the player."""

    @blueprint.post(f"/{change.__name__.replace('_', '-')}")
    @login_required
    @wraps(change)
    def answer() -> ResponseReturnValue:
        try:
            flash(words()(change(current_user.id)))
        except BadField as refusal:
            return _render(errors_from(refusal)), 422
        return go_to(url_for("account.show"))


@setting
def password(user_id: int) -> str:
    current, new = request.form.get("current_password", ""), request.form.get("new_password", "")
    sign_in.start(passwords.change(site(), user_id, current, new, client.device()))
    return N_("Your password is changed, and your other devices are signed out.")


@setting
def sign_out_others(_user_id: int) -> str:
    sign_ins.end_others(site(), current_user.account)
    return N_("Your other devices are signed out.")


@setting
def notices(user_id: int) -> str:
    form = request.form
    subscriptions.set_wishes(
        site(), user_id, form.getlist("kind"), sound="sound" in form, by_email="by_email" in form
    )
    return N_("Saved.")


@setting
def email(user_id: int) -> str:
    typed = _typed_or_removed("email")
    subscriptions.set_email(site(), user_id, typed, words().language)
    return (
        N_("Saved.") if typed is None else N_("Open the link that is on its way to that address.")
    )


@setting
def webhook(user_id: int) -> str:
    typed = _typed_or_removed("webhook")
    subscriptions.set_webhook(site(), user_id, typed, words().language)
    return N_("Saved.") if typed is None else N_("A first message is on its way to that webhook.")


@blueprint.post("/delete")
@login_required
def delete() -> ResponseReturnValue:
    _ = words()
    try:
        deletion.delete_account(site(), current_user.id, request.form.get("password", ""))
    except BadField as refusal:
        return _render(errors_from(refusal)), 422
    sign_in.end()
    flash(_("Your account is deleted."))
    return go_to(url_for("home.show"))


def _typed_or_removed(field: str) -> str | None:
    return None if "remove" in request.form else request.form.get(field, "")


def _render(errors: dict[str, str]) -> str:
    return render_template(
        "accounts/account.html",
        errors=errors,
        sign_ins=sign_ins.list_for(site(), current_user.account),
        subscriptions=subscriptions.load(site(), current_user.id),
        kinds=KIND_LABELS,
        takes_webhooks=bool(site().settings.webhook_hosts),
    )
