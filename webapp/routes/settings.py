"""The account page: notices, addresses and the password."""

from collections.abc import Callable
from functools import wraps

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import N_
from webapp.presenters.letters import KIND_LABELS
from webapp.routes import visitor
from webapp.routes.context import site, words
from webapp.routes.forms import errors_from
from webapp.routes.navigation import go_to
from webapp.services import accounts, contacts, farewell
from webapp.services.refusals import BadField

blueprint = Blueprint("settings", __name__, url_prefix="/account")


@blueprint.get("")
def show() -> str:
    return _render({})


def setting(change: Callable[[int], str]) -> Callable[[], ResponseReturnValue]:
    """Route POST /account/<the function's name> to it. It gives back what to tell the player."""

    @blueprint.post(f"/{change.__name__}")
    @wraps(change)
    def answer() -> ResponseReturnValue:
        user_id = visitor.required_id()
        try:
            flash(words()(change(user_id)))
        except BadField as refusal:
            return _render(errors_from(refusal)), 422
        return go_to(url_for("settings.show"))

    return answer


@setting
def password(user_id: int) -> str:
    current, new = request.form.get("current_password", ""), request.form.get("new_password", "")
    visitor.sign_in(accounts.change_password(site(), user_id, current, new))
    return N_("Your password is changed, and your other devices are signed out.")


@setting
def notices(user_id: int) -> str:
    form = request.form
    contacts.set_wishes(
        site(), user_id, form.getlist("kind"), sound="sound" in form, by_email="by_email" in form
    )
    return N_("Saved.")


@setting
def email(user_id: int) -> str:
    typed = _typed_or_removed("email")
    contacts.set_email(site(), user_id, typed, words().language)
    return (
        N_("Saved.") if typed is None else N_("Open the link that is on its way to that address.")
    )


@setting
def webhook(user_id: int) -> str:
    typed = _typed_or_removed("webhook")
    contacts.set_webhook(site(), user_id, typed, words().language)
    return N_("Saved.") if typed is None else N_("A first message is on its way to that webhook.")


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    _ = words()
    try:
        farewell.delete_account(site(), visitor.required_id(), request.form.get("password", ""))
    except BadField as refusal:
        return _render(errors_from(refusal)), 422
    visitor.sign_out()
    flash(_("Your account is deleted."))
    return go_to(url_for("home.show"))


def _typed_or_removed(field: str) -> str | None:
    return None if "remove" in request.form else request.form.get(field, "")


def _render(errors: dict[str, str]) -> str:
    return render_template(
        "accounts/settings.html",
        errors=errors,
        contacts=contacts.contacts_of(site(), visitor.required_id()),
        kinds=KIND_LABELS,
        takes_webhooks=bool(site().settings.webhook_hosts),
    )
