"""The account page: the name, notices, time away, sign-ins and the password."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeAlias

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required

from engine.refusal import N_
from webapp.presenters.messages import KIND_LABELS
from webapp.services.accounts import blocks, device_links, passwords, sign_ins
from webapp.services.accounts import programs as program_accounts
from webapp.services.admin import deletion, readmission, renaming
from webapp.services.notices import addresses, devices, subscriptions
from webapp.services.play import absences
from webapp.services.refusals import BadField, Conflict
from webapp.services.seating import lobby
from webapp.web import csrf, forms, preferences, push_offer, sign_in
from webapp.web.client import Credentials
from webapp.web.context import site, words
from webapp.web.forms import Form, Number, Pressed, Text, Texts, Word, errors_from
from webapp.web.navigation import go_to, next_page
from webapp.web.templating import public_link

blueprint = Blueprint("account", __name__)


Change: TypeAlias = Callable[[int, Any], str | None]


@blueprint.before_request
def refuse_another_accounts_form() -> None:
    if sign_in.user_id() and forms.sent().account not in (None, sign_in.user_id()):
        raise Conflict(N_("That page was for another account, so nothing was changed."))


@blueprint.get("/account")
@login_required
def show() -> str:
    return _render({})


def setting(address: str, **options: Any) -> Callable[[Change], None]:
    """Route a POST to a change of the account, which returns what to tell the player."""

    def register(change: Change) -> None:
        @blueprint.post(address, page="account.show", **options)
        @wraps(change)
        def answer(form: Form) -> ResponseReturnValue:
            account = sign_in.account() or sign_in.resume_from_form()
            if account is None:
                return sign_in.ask_to_sign_in()
            try:
                if outcome := change(account.id, form):
                    flash(words()(outcome))
            except BadField as refusal:
                return _render(errors_from(refusal), change.__name__), 422
            return go_to(next_page() or url_for("account.show"))

    return register


class NameForm(Form, frozen=True):
    username: Text = ""
    was: Text = ""


@setting("/account/name")
def name(user_id: int, form: NameForm) -> str:
    renaming.rename_self(site(), current_user.account, form.username, form.was)
    return N_("Saved.")


class PasswordForm(Form, frozen=True):
    current_password: Text = ""
    new_password: Text = ""


@setting("/account/password", lane="passwords")
def password(user_id: int, form: PasswordForm) -> str:
    account, current, new = sign_in.account(), form.current_password, form.new_password
    if account and not (account.has_password and current):
        passwords.add(site(), account, new)
        return N_("Your account has a password, so you can sign in anywhere.")
    # With no account, this form has already replaced the token that it came with.
    if account:
        sign_in.start_once(partial(passwords.change, site(), account, current, new))
    return N_("Your password is changed, and your other devices are signed out.")


@setting("/account/sign-out-others")
def sign_out_others(user_id: int, form: Form) -> str:
    sign_ins.end_others(site(), current_user.account)
    return N_("Your other devices are signed out.")


class NoticesForm(Form, frozen=True):
    kind: Texts = ()
    sound: Pressed = False
    by_email: Pressed = False
    was: Text = ""


@setting("/account/notices")
def notices(user_id: int, form: NoticesForm) -> str:
    switches = [subscriptions.SOUND] * form.sound + [subscriptions.BY_EMAIL] * form.by_email
    subscriptions.set_wishes(site(), user_id, [*form.kind, *switches], form.was.split())
    return N_("Saved.")


class EmailForm(Form, frozen=True):
    email: Text = ""
    email_password: Text = ""
    remove: Text = ""


@setting("/account/email", lane="passwords")
def email(user_id: int, form: EmailForm) -> str:
    if form.remove:
        addresses.remove(site(), user_id, form.remove, form.consent)
        return N_("That address is removed.")
    if not addresses.propose(site(), user_id, form.email, form.email_password, words().language):
        return N_("Your address is confirmed. Notices will go to it.")
    return N_("Open the link that is on its way to your new address.")


class WebhookForm(Form, frozen=True):
    webhook: Text = ""
    remove: Pressed = False
    was: Text = ""


@setting("/account/webhook")
def webhook(user_id: int, form: WebhookForm) -> str:
    if form.remove:
        subscriptions.remove_webhook(site(), user_id, form.was)
        return N_("That address is removed.")
    if not subscriptions.set_webhook(site(), user_id, form.webhook, words().language):
        return N_("Notices already go to that webhook.")
    return N_("A first message is on its way to that webhook.")


class PushForm(Form, frozen=True):
    endpoint: Text = ""
    p256dh: Text = ""
    auth: Text = ""
    replaces: Text = ""
    decline: Pressed = False
    remove: Pressed = False

    def subscription(self) -> devices.Subscription:
        keys = self.endpoint, self.p256dh, self.auth
        return devices.read_subscription(site(), *keys, public_link("/"))


@setting("/account/push")
def push(user_id: int, form: PushForm) -> str:
    account = current_user.account
    if form.decline:
        # An iPhone's home-screen app shares Safari's sign-in, and may have subscribed.
        devices.forget_stopped(site(), account)
        message = N_("You can turn notifications on later, on your account page.")
    elif form.remove:
        devices.unsubscribe(site(), account)
        message = N_(
            "This device will get no notifications. You can change that on your account page."
        )
    else:
        devices.subscribe(site(), account, form.subscription(), words().language)
        message = N_("Notifications are on for this device.")
    push_offer.close(account)
    return message


@blueprint.route("/account/push/renewal", methods=["GET", "POST"], page="account.show")
@login_required
def push_renewal(form: PushForm) -> ResponseReturnValue:
    """Tell push-subscription.js what the site has of this browser, or take its new subscription."""
    account = current_user.account
    if request.method == "POST":
        devices.renew(site(), account, form.subscription(), form.replaces)
        return "", 204
    own = devices.of_sign_in(site(), account)
    return {
        "key": devices.site_key(site()),
        "csrf_token": csrf.form_token(),
        "working": own.working,
        "stopped": own.stopped,
    }


@setting("/account/troubles")
def troubles(user_id: int, form: Form) -> None:
    """Put away what the site has said of channels that do not work."""
    subscriptions.dismiss_troubles(site(), user_id)


class AwayForm(Form, frozen=True):
    until: Text = ""
    was: Text = ""


@setting("/account/away")
def away(user_id: int, form: AwayForm) -> str:
    if form.until == form.was:
        return N_("Nothing was changed.")
    absences.set_away(site(), user_id, form.until, preferences.time_zone(), form.was)
    return N_("Your slow clocks will wait for you.") if form.until.strip() else N_("Welcome back.")


@blueprint.route("/account/device", methods=["GET", "POST"], lane="passwords")
@login_required
def device(form: Credentials) -> ResponseReturnValue:
    """Make a link that signs in another browser, or show the one that has been made."""
    if request.method != "POST":
        link = device_links.unused(site(), current_user.account)
        return render_template("accounts/device.html", link=link, errors={})
    try:
        device_links.make(site(), current_user.account, form.password)
    except BadField as refusal:
        return render_template("accounts/device.html", link=None, errors=errors_from(refusal)), 422
    return go_to(url_for("account.device"))


class ProgramForm(Form, frozen=True):
    username: Text = ""
    program: Number = None
    wish: Word = ""


@setting("/account/programs", lane="accounts")
def programs(user_id: int, form: ProgramForm) -> str | None:
    """Make a program's account or, given one, change it. A new token is shown on the next page."""
    if form.wish == "delete":
        deletion.delete_program(site(), user_id, form.program, form.consent)
        return N_("The program's account is deleted.")
    if form.wish == "revoke":
        program_accounts.revoke_token(site(), user_id, form.program, form.consent)
        return N_("The token is revoked.")
    if form.wish == "replace":
        program_accounts.replace_token(site(), current_user.account, form.program, form.consent)
    else:
        program_accounts.create(site(), current_user.account, form.username)
    return None


@blueprint.post("/account/delete", page="account.show", lane="accounts")
@login_required
def delete(form: Credentials) -> ResponseReturnValue:
    _ = words()
    if not current_user.account.has_password:
        question = N_("Your account will be gone for good, and bots will take your seats.")
        form.consent.need(question, N_("Delete my account"))
    try:
        deletion.delete_account(site(), current_user.id, form.password)
    except BadField as refusal:
        return _render(errors_from(refusal), "delete"), 422
    sign_in.forget()
    flash(_("Your account is deleted."))
    return go_to(url_for("home.show"))


def _render(errors: dict[str, str], sent: str = "") -> str:
    is_shown = request.method != "HEAD"
    programs = program_accounts.list_for(site(), current_user.id)
    return render_template(
        "accounts/account.html",
        new=program_accounts.collect_token(site(), current_user.account) if is_shown else None,
        programs=programs,
        waiting={one.id: lobby.waiting_with(site(), one.id) for one in programs},
        blocked=blocks.list_for(site(), current_user.id),
        most_renames=renaming.MOST_CHANGES,
        reset_link=readmission.reset_link_for(site(), current_user.account),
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
