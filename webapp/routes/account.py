"""The account page: notices, time away, sign-ins and the password."""

from collections.abc import Callable
from functools import wraps

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.refusal import N_
from engine.text import whole_number
from webapp.presenters.messages import KIND_LABELS
from webapp.services.accounts import device_links, passwords, sign_ins
from webapp.services.accounts import programs as program_accounts
from webapp.services.admin import deletion
from webapp.services.notices import addresses, devices, subscriptions
from webapp.services.play import absences
from webapp.services.refusals import BadField, Conflict
from webapp.web import preferences, push_offer, sign_in
from webapp.web.context import site, words
from webapp.web.drawing_caches import csrf_token
from webapp.web.forms import consent, errors_from
from webapp.web.navigation import go_to, next_page
from webapp.web.templating import public_link

blueprint = Blueprint("account", __name__, url_prefix="/account")


@blueprint.before_request
def refuse_another_accounts_form() -> None:
    drawn_for, user_id = request.form.get("account"), sign_in.user_id()
    if drawn_for and user_id and drawn_for != str(user_id):
        raise Conflict(N_("That page was for another account, so nothing was changed."))


@blueprint.get("")
@login_required
def show() -> str:
    return _render({})


def setting(change: Callable[[int], str | None]) -> None:
    """Route POST /account/<the function's name> to it. It returns what to tell the player."""

    @blueprint.post(f"/{change.__name__.replace('_', '-')}")
    @login_required
    @wraps(change)
    def answer() -> ResponseReturnValue:
        try:
            if outcome := change(current_user.id):
                flash(words()(outcome))
        except BadField as refusal:
            return _render(errors_from(refusal), change.__name__), 422
        return go_to(next_page() or url_for("account.show"))


@setting
def password(_user_id: int) -> str:
    current, new = request.form.get("current_password", ""), request.form.get("new_password", "")
    account = current_user.account
    if not account.has_password:
        passwords.add(site(), account, new)
        return N_("Your account has a password, so you can sign in anywhere.")
    sign_in.start(passwords.change(site(), account, current, new))
    return N_("Your password is changed, and your other devices are signed out.")


@setting
def sign_out_others(_user_id: int) -> str:
    sign_ins.end_others(site(), current_user.account)
    return N_("Your other devices are signed out.")


@setting
def notices(user_id: int) -> str:
    form = request.form
    ticked = [*form.getlist("kind"), *({subscriptions.SOUND, subscriptions.BY_EMAIL} & {*form})]
    subscriptions.set_wishes(
        site(), user_id, ticked, form["was"].split() if "was" in form else None
    )
    return N_("Saved.")


@setting
def email(user_id: int) -> str:
    form = request.form
    if "remove" in form:
        address = form["remove"] if "@" in form["remove"] else None
        addresses.remove(site(), user_id, address, consent())
        return N_("That address is removed.")
    typed, password = form.get("email", ""), form.get("email_password", "")
    if not addresses.propose(site(), user_id, typed, password, words().language):
        return N_("Your address is confirmed. Notices will go to it.")
    return N_("Open the link that is on its way to your new address.")


@setting
def webhook(user_id: int) -> str:
    form = request.form
    if "remove" in form:
        subscriptions.remove_webhook(site(), user_id, form.get("was"))
        return N_("That address is removed.")
    if not subscriptions.set_webhook(site(), user_id, form.get("webhook", ""), words().language):
        return N_("Notices already go to that webhook.")
    return N_("A first message is on its way to that webhook.")


@setting
def push(_user_id: int) -> str:
    account, form = current_user.account, request.form
    if "decline" in form:
        # An iPhone's home-screen app shares Safari's sign-in, and may have subscribed.
        devices.forget_stopped(site(), account)
        message = N_("You can turn notifications on later, on your account page.")
    elif "remove" in form:
        devices.unsubscribe(site(), account)
        message = N_(
            "This device will get no notifications. You can change that on your account page."
        )
    else:
        devices.subscribe(site(), account, _sent_subscription(), words().language)
        message = N_("Notifications are on for this device.")
    push_offer.close(account)
    return message


@blueprint.route("/push/renewal", methods=["GET", "POST"])
@login_required
def push_renewal() -> ResponseReturnValue:
    """Tell push-subscription.js what the site has of this browser, or take its new subscription."""
    account = current_user.account
    if request.method == "POST":
        devices.renew(site(), account, _sent_subscription(), request.form.get("replaces"))
        return "", 204
    own = devices.of_sign_in(site(), account)
    return {
        "key": devices.site_key(site()),
        "csrf_token": csrf_token(),
        "working": own.working,
        "stopped": own.stopped,
    }


def _sent_subscription() -> devices.Subscription:
    endpoint, p256dh, auth = (request.form.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    return devices.read_subscription(site(), endpoint, p256dh, auth, public_link("/"))


@setting
def troubles(user_id: int) -> None:
    """Put away what the site has said of channels that do not work."""
    subscriptions.dismiss_troubles(site(), user_id)


@setting
def away(user_id: int) -> str:
    typed, was = request.form.get("until", ""), request.form.get("was")
    if typed == was:
        return N_("Nothing was changed.")
    absences.set_away(site(), user_id, typed, preferences.time_zone(), was)
    return N_("Your slow clocks will wait for you.") if typed.strip() else N_("Welcome back.")


@blueprint.route("/device", methods=["GET", "POST"])
@login_required
def device() -> ResponseReturnValue:
    """Make a link that signs in another browser, or show the one that has been made."""
    if request.method != "POST":
        link = device_links.unused(site(), current_user.account)
        return render_template("accounts/device.html", link=link, errors={})
    try:
        device_links.make(site(), current_user.account, request.form.get("password", ""))
    except BadField as refusal:
        return render_template("accounts/device.html", link=None, errors=errors_from(refusal)), 422
    return go_to(url_for("account.device"))


@setting
def programs(user_id: int) -> str | None:
    """Make a program's account or, given one, change it. A new token is shown on the next page."""
    form = request.form
    program_id, wish = whole_number(form.get("program")), form.get("wish")
    if wish == "delete":
        deletion.delete_program(site(), user_id, program_id, consent())
        return N_("The program's account is deleted.")
    if wish == "revoke":
        program_accounts.revoke_token(site(), user_id, program_id, consent())
        return N_("The token is revoked.")
    if wish == "replace":
        program_accounts.replace_token(site(), current_user.account, program_id, consent())
    else:
        program_accounts.create(site(), current_user.account, form.get("username", ""))
    return None


@blueprint.post("/delete")
@login_required
def delete() -> ResponseReturnValue:
    _ = words()
    if not current_user.account.has_password:
        question = N_("Your account will be gone for good, and bots will take your seats.")
        consent().need(question, N_("Delete my account"))
    try:
        deletion.delete_account(site(), current_user.id, request.form.get("password", ""))
    except BadField as refusal:
        return _render(errors_from(refusal), "delete"), 422
    sign_in.forget()
    flash(_("Your account is deleted."))
    return go_to(url_for("home.show"))


def _render(errors: dict[str, str], sent: str = "") -> str:
    is_shown = request.method != "HEAD"
    return render_template(
        "accounts/account.html",
        new=program_accounts.collect_token(site(), current_user.account) if is_shown else None,
        programs=program_accounts.list_for(site(), current_user.id),
        errors=errors,
        sent=sent,
        allowance=absences.allowance(site(), current_user.id, preferences.time_zone()),
        own_pushes=devices.of_sign_in(site(), current_user.account),
        sign_ins=sign_ins.list_for(site(), current_user.account),
        subscriptions=subscriptions.load(site(), current_user.account),
        kinds=KIND_LABELS,
        zone=preferences.time_zone(),
        takes_webhooks=bool(site().settings.webhook_hosts),
    )
