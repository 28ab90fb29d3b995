"""Who is asking. The signed cookie holds an account's id and its sign-in key."""

from collections.abc import Mapping
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from flask import g, request, session

from webapp.routes.context import site
from webapp.services import accounts
from webapp.services.accounts import Account


class SignInNeeded(Exception):
    pass


def account() -> Account | None:
    if "account" not in g:
        g.account = accounts.resume(site(), *session["account"]) if "account" in session else None
        if g.account is None:
            sign_out()
    found: Account | None = g.account
    return found


def user_id() -> int | None:
    signed_in = account()
    return signed_in.id if signed_in else None


def required_id() -> int:
    found = user_id()
    if found is None:
        raise SignInNeeded
    return found


def sign_in(signed_in: Account) -> None:
    session["account"] = (signed_in.id, signed_in.sign_in_key)
    session.permanent = True


def sign_out() -> None:
    # The CSRF token stays, so that forms in other tabs work again after signing back in.
    session.pop("account", None)


def claimed_id() -> int | None:
    """The cookie's word for it, without a query. Only for deciding that a poll has no news."""
    return id_in(session)


def id_in(cookie: Mapping[str, Any]) -> int | None:
    return int(cookie["account"][0]) if "account" in cookie else None


def address() -> str:
    """For limits. A household's IPv6 addresses count as one."""
    try:
        found = ip_address(request.remote_addr or "")
    except ValueError:
        return "unknown"
    if isinstance(found, IPv6Address):
        return str(found.ipv4_mapped or IPv6Network((int(found), 64), strict=False))
    return str(found)
