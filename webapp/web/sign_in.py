"""Who is asking, through Flask-Login. The signed cookie holds the token of one sign-in."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from flask import Flask, Request, Response, flash, session, url_for
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user

from webapp.services.accounts import sign_ins
from webapp.services.accounts.sign_ins import Account, OldCookie
from webapp.services.refusals import Unavailable
from webapp.web import client, preferences
from webapp.web.context import is_poll, site, this_request, words
from webapp.web.navigation import go_to, this_page

ALREADY_LOADED = "fusefuda.account"
"""Where in the WSGI environment a table's poll leaves the account that its one query found."""

# Where Flask-Login keeps a user's id, and where cookies from before schema 0006 keep theirs.
_TOKEN, _OLD_ACCOUNT = "_user_id", "account"


class User(UserMixin):  # type: ignore[misc]
    """Flask-Login's `current_user`. It is known by its sign-in, so that each can end alone."""

    def __init__(self, account: Account) -> None:
        self.id, self.account = account.id, account

    def get_id(self) -> str:
        return self.account.token


def set_up_sign_in(app: Flask) -> None:
    # Without the context processor the user is loaded only by pages that ask for it.
    manager = LoginManager(app, add_context_processor=False)
    # Phones change their IP address all day, which session protection would take for theft.
    manager.session_protection = None
    manager.user_loader(_load_user)
    manager.request_loader(_load_from_old_cookie)
    manager.unauthorized_handler(ask_to_sign_in)
    app.after_request(_renew)


def account() -> Account | None:
    """Give the account that is signed in, if there is one."""
    return getattr(current_user, "account", None)


def user_id() -> int | None:
    signed_in = account()
    return signed_in.id if signed_in else None


def start(new: Account) -> None:
    """Put a new sign-in into this browser's cookie, and end the one that it replaces."""
    end()
    _write_cookie(new)


def welcome(new: Account) -> None:
    """Sign in an account that a link has just made, and say so if it lives in this browser."""
    start(new)
    if not new.has_password:
        _ = words()
        flash(
            _(
                "Your account lives in this browser. Tap your name at the top to add a password, "
                "or to continue on another device."
            )
        )


def keep_for_later(token: str) -> None:
    """Put a token into the cookie that will sign this browser in once its account is admitted."""
    session[_TOKEN], session.permanent = token, True


def end() -> None:
    """Sign this browser out, on the server too."""
    if signed_in := account():
        sign_ins.end(site(), signed_in)
    # The CSRF token stays, so that forms in other tabs work again after signing back in.
    logout_user()
    session.pop(_OLD_ACCOUNT, None)


def ask_to_sign_in() -> Response:
    """Send the visitor to the sign-in page, which leads back to where they were."""
    return go_to(url_for("sign_in.login", next=this_page()))


def token_in(cookie: Mapping[str, Any]) -> str:
    """Read the token from a cookie, or give "". Only the database knows if it still counts."""
    old = _old_cookie(cookie)
    return str(cookie.get(_TOKEN, old.token if old else ""))


def _load_user(token: str) -> User | None:
    found = this_request().environ.get(ALREADY_LOADED) or sign_ins.resume(site(), token)
    return User(found) if found else None


def _load_from_old_cookie(_request: Request) -> User | None:
    old = _old_cookie(session)
    found = old and sign_ins.adopt(site(), old, client.device())
    return User(found) if found else None


def _old_cookie(cookie: Mapping[str, Any]) -> OldCookie | None:
    if _OLD_ACCOUNT not in cookie:
        return None
    user, key = cookie[_OLD_ACCOUNT]
    return OldCookie(user, key, cookie.get("csrf_token", ""))


def _write_cookie(signed_in: Account) -> None:
    login_user(User(signed_in))
    session.permanent = True
    # Session protection's fingerprint is not used, and would go out with every poll.
    session.pop("_id")
    session.pop(_OLD_ACCOUNT, None)


def _renew(response: Response) -> Response:
    """Give the sign-in and its cookie another year, at most once a day."""
    # A poll's answer can arrive late, and its cookie would undo a sign-in in another tab.
    if not is_poll() and this_request().endpoint != "static" and response.status_code < 500:
        # The page is made, and a full disk must not take it away.
        with suppress(Unavailable):
            signed_in = account()
            if signed_in and (sign_ins.renew(site(), signed_in) or _OLD_ACCOUNT in session):
                _write_cookie(signed_in)
                preferences.renew(response)
    return response
