"""Who is asking, through Flask-Login. A sign-in's cookie holds its token and nothing else.

That cookie is all of an account with no password, so only this module writes it.
"""

from collections.abc import Callable
from contextlib import suppress
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request, Response, current_app, flash, g, request, session, url_for
from flask_login import LoginManager, UserMixin, current_user

from engine.refusal import N_, Refusal
from engine.text import isolated
from webapp.services.accounts import sign_ins, signed_cookies
from webapp.services.accounts.sign_ins import Account, Started
from webapp.services.admin import signing_out
from webapp.services.refusals import Unavailable, Unconfirmed
from webapp.services.site import Site
from webapp.web import csrf, forms, preferences
from webapp.web.context import is_poll, site, words
from webapp.web.navigation import go_to, this_page
from webapp.web.session_cookie import SIGNED_TOKEN, SessionCookie


class User(UserMixin):  # type: ignore[misc]
    """Flask-Login's `current_user`."""

    def __init__(self, account: Account) -> None:
        self.id, self.account = account.id, account


class WouldLockOut(Unconfirmed):
    """The browser's account has no password, and its sign-in is about to end."""

    def __init__(self, account: Account) -> None:
        question = N_(
            "This browser is signed in as %(name)s, who has no password. "
            "Going on signs them out, and may lock them out of their games."
        )
        super().__init__(question, N_("Sign out anyway"), name=isolated(account.name))


def set_up_sign_in(app: Flask) -> None:
    # Without the context processor the user is loaded only by pages that ask for it.
    manager = LoginManager(app, add_context_processor=False)
    # Phones change their IP address all day, which session protection would take for theft.
    manager.session_protection = None
    manager.request_loader(_load_user)
    manager.unauthorized_handler(ask_to_sign_in)
    app.after_request(_write_cookie)


def account() -> Account | None:
    """Give the account that is signed in, if there is one."""
    return getattr(current_user, "account", None)


def user_id() -> int | None:
    signed_in = account()
    return signed_in.id if signed_in else None


def set_loaded_account(found: Account | None) -> None:
    """Hand Flask-Login an account that is already loaded, to save it a query."""
    g.account = found


def lock_out(successor_id: int | None = None) -> WouldLockOut | None:
    """Give the question to ask before this browser signs out, or in as another account."""
    present = account() or (sign_ins.blocked(site(), token()) if token() else None)
    is_at_risk = present and not present.has_password and present.id != successor_id
    return WouldLockOut(present) if present and is_at_risk else None


def check_may_end(successor_id: int | None = None) -> None:
    """Raise `lock_out`'s question, unless there is none or the form has answered it."""
    if question := lock_out(successor_id):
        forms.sent().consent.check(question)


def start(new: Started) -> None:
    """Put a sign-in into this browser's cookie, and end whatever it replaces."""
    check_may_end(new.account.id)
    present = account()
    if present and present.sign_in_id != new.account.sign_in_id:
        signing_out.sign_out(site(), present, new.account.id)
    elif not present and token():
        signing_out.withdraw_requests(site(), token())
    g.new_token = new.token


def start_once(begin: Callable[[str], Started]) -> Account:
    """Run what starts a sign-in, with a token that is the same each time that this form is sent."""
    try:
        started = begin(token_of_form())
    except Refusal:
        if made := resume_from_form():
            return made
        raise
    start(started)
    return started.account


def resume_from_form() -> Account | None:
    """Resume the sign-in that an earlier sending of this form started, if any.

    A browser that sends a form again has given up on the first answer, and so on its cookie.
    """
    new_token = token_of_form()
    if made := sign_ins.resume(site(), new_token):
        start(Started(made, new_token))
    return made


def token_of_form() -> str:
    """Give a token that is the same each time that this browser sends this form."""
    form = forms.sent()
    facts = csrf.browser_secret(), request.path, form.fields
    return sign_ins.token_from(site(), facts) if form.form_id else site().secret()


def welcome(new: Started) -> None:
    """Sign in an account that a link has just made, and say so if it lives in this browser."""
    start(new)
    if not new.account.has_password:
        _ = words()
        flash(
            _(
                "Your account lives in this browser. Tap your name at the top to add a password, "
                "or to continue on another device."
            )
        )


def await_admission(new_token: str) -> None:
    """Give a visitor the token that will sign them in once they are let in."""
    if token() != new_token:
        end()
        signing_out.withdraw_requests(site(), token())
    g.new_token = new_token


def end() -> None:
    """Sign this browser out, on the server too."""
    if present := account():
        check_may_end()
        signing_out.sign_out(site(), present)
        forget()


def forget() -> None:
    """Empty the cookie of a sign-in that has ended."""
    g.new_token = ""


def ask_to_sign_in() -> Response:
    """Send the visitor to the sign-in page, which leads back to where they were."""
    return go_to(url_for("sign_in.login", next=this_page()))


def token() -> str:
    """Give this browser's token, or "". Only the database knows whether it still counts."""
    return token_in(current_app, request.environ)


def token_in(app: Flask, environ: WSGIEnvironment) -> str:
    own = app.extensions["site"]
    # The middleware has left only our own cookies, which need no unquoting.
    if found := environ["HTTP_COOKIE"].partition(f"{cookie_name(own)}=")[2].partition(";")[0]:
        return str(found)
    signed = _signed_token(app, Request(environ, populate_request=False))
    return signed_cookies.token_for(own, signed) if signed else ""


def cookie_name(own: Site) -> str:
    """Name the cookie after the site, since sites on one host share cookies whatever the port."""
    return f"fusefuda_sign_in_{own.identity.site}"


def _signed_token(app: Flask, asked: Request) -> str:
    return str(SessionCookie().signed_sign_in(app, asked).get(SIGNED_TOKEN, ""))


def _load_user(asked: Request) -> User | None:
    found = g.get("account") or (sign_ins.resume(site(), token()) if token() else None)
    if not found and (signed := _signed_token(current_app, asked)):
        signed_cookies.link(site(), signed)
        found = sign_ins.resume(site(), token())
    return User(found) if found else None


def _write_cookie(response: Response) -> Response:
    """Write a new token or, at most once a day, give a valid one another year."""
    # A poll's answer can arrive late, and its cookie would undo a sign-in in another tab.
    is_page = not is_poll() and request.endpoint != "general.static" and response.status_code < 500
    if "new_token" not in g and is_page:
        # A failed renewal, as on a full disk, must not turn a finished page into an error.
        with suppress(Unavailable):
            present, is_converted = account(), cookie_name(site()) in request.cookies
            if present and (sign_ins.renew(site(), present) or not is_converted):
                g.new_token = token()
                preferences.renew(response)
    if "new_token" in g:
        preferences.remember(response, cookie_name(site()), g.new_token)
        # The CSRF secret lasts as long, so that a tab's forms work after the browser restarts.
        session.permanent = True
    return response
